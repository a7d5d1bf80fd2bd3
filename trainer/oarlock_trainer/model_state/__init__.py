"""What a model holds beside its parameters, and how that is set aside and put back."""
