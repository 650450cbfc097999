"""Claims and composite resources (XRs): selecting a Composition, running it, and applying what it renders."""
