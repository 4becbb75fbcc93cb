# Arrow is slow to load, so the reader of Parquet files is a module.
find_package(Parquet 24 CONFIG REQUIRED)
shiftlab_add_module(parquet Parquet::parquet_shared)
