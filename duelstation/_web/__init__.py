"""The pages that the station serves to phones and a projector."""
