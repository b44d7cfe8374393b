"""Runs the documented query and prints its counts file: duckdb_peer.py FILE QUERY"""
import csv
import sys

import duckdb

games = duckdb.read_csv(sys.argv[1])
counts = duckdb.sql(sys.argv[2])
csv.writer(sys.stdout).writerows([counts.columns, *counts.fetchall()])
