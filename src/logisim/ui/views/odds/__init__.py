"""Odds: what does β₁ mean?"""
