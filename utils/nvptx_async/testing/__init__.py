"""How lit runs our tests and upstream's. Only `build/bin/lit` can import these modules."""
