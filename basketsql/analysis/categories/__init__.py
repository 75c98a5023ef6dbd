"""A category review: the range table, switching, partners and attach rates. None needs a run."""
