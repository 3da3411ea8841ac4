"""The HUD kit: widgets lay out shapes, and a painter draws them."""
