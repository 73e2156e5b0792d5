"""Bots in any language: a program that speaks JSON Lines on its standard input and output."""
