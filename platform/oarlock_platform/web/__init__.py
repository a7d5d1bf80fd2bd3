"""The HTTP server, which joins the features' routes, and the pages."""
