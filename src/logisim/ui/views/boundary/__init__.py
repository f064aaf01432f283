"""Boundary: where does the model say yes?"""
