"""ALFRED's rooms (Shridhar et al. 2020) as rules, with the high-level skills that LoTa-Bench plans over."""
