"""Jobs that take more than one of loading, mining and analysis."""
