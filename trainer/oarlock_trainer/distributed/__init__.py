"""How an attempt's ranks find each other, talk, and notice that one is gone."""
