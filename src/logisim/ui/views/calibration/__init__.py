"""Calibration: are the chances honest?"""
