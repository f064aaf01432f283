"""Curve: how does the chance depend on x?"""
