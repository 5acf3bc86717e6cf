"""What it costs to compile kiln, beside its peers."""
