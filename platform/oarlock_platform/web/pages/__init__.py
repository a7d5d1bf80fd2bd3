"""The web pages. They use the same services as the API."""
