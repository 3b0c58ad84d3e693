"""What a retreat leaves open: captives, those left behind, prisoners, and foes who got away."""
