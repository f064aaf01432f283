"""Fitting: where does the curve come from?"""
