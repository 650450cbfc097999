"""Services: what answers behind one, and what stands in front."""
