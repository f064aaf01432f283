"""ROC: which threshold?"""
