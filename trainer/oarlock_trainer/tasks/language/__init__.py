"""Language modelling and text classification, on Transformers."""
