"""Sampling: how far can one sample be trusted?"""
