"""Who is calling: tokens, browser sessions and sign-in links."""
