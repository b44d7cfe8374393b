"""Runs the documented query in Spark, on this machine alone: spark_peer.py FILE QUERY FOLDER"""
import json
import os
import sys

from pyspark.sql import SparkSession

file, query, folder = sys.argv[1:]
# Java and Spark are those that were installed beside this Python.
os.environ["JAVA_HOME"] = os.path.join(sys.prefix, "lib", "jvm")
os.environ["PYSPARK_PYTHON"] = sys.executable
os.environ.pop("SPARK_HOME", None)
os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"

spark = (
    SparkSession.builder.master("local[2]")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.ui.enabled", "false")
    .getOrCreate()
)
spark.read.csv(file, header=True, inferSchema=True).createOrReplaceTempView("games")
# A large job leaves its result in several files.
spark.sql(query).repartition(3).write.csv(folder, header=True, mode="overwrite")
print(json.dumps({"version": spark.version}))
spark.stop()
