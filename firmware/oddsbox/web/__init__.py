"""The page: the box in a browser, the audience's view and the party editor. See docs/web.md."""
