"""The course in a learner's hands: their copy of it, and what their saved notebooks hold."""
