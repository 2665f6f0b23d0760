"""What every notation is made of: facts to write, patterns to read, and the resolver between them."""
