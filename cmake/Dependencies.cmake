# Everything comes from the system's packages. Loading RocksDB and its codecs as shared libraries
# takes longer than the rest of start-up, so static archives are preferred.
if(SANDGLASS_STATIC)
  list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
  set(Boost_USE_STATIC_LIBS ON)
  set(ZLIB_USE_STATIC_LIBS ON)
endif()

find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json url)
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

# Not every system has a CMake package for these.
set(csv_header csv.h)
set(deflate_header libdeflate.h)
set(md_header md5.h)
set(modpbase64_header modp_b64.h)
set(yaml_header yaml.h)
set(zstd_header zstd.h)
foreach(name csv deflate md modpbase64 yaml zstd)
  find_path(${name}_INCLUDE_DIR ${${name}_header} REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(${name} INTERFACE ${${name}_LIBRARY})
endforeach()

# RocksDB's own CMake package links its codecs as shared libraries, so name the archives here.
add_library(rocksdb INTERFACE)
find_path(ROCKSDB_INCLUDE_DIR rocksdb/db.h REQUIRED)
target_include_directories(rocksdb SYSTEM INTERFACE ${ROCKSDB_INCLUDE_DIR})
foreach(name rocksdb snappy lz4 zstd bz2)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  target_link_libraries(rocksdb INTERFACE ${${name}_LIBRARY})
endforeach()
# Only some builds of RocksDB use io_uring.
find_library(uring_LIBRARY uring)
if(uring_LIBRARY)
  target_link_libraries(rocksdb INTERFACE ${uring_LIBRARY})
endif()
target_link_libraries(rocksdb INTERFACE ZLIB::ZLIB Threads::Threads ${CMAKE_DL_LIBS})
