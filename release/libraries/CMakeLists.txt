# Builds the libraries of pins.toml for one target, and exports them under the names that
# cmake/Dependencies.cmake gives the system's. SOURCES holds a folder for each.
#
# The libraries' own build files are passed over: they probe the machine for minutes, and build
# much that Sandglass does not call.
cmake_minimum_required(VERSION 3.25)
project(libraries LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
add_compile_options(-w)

# library(NAME FOLDER [INCLUDE folder...] [FILES glob...]), with paths below SOURCES/FOLDER.
function(library name folder)
  cmake_parse_arguments(ARG "" "" "INCLUDE;FILES" ${ARGN})
  string(MAKE_C_IDENTIFIER ${name} target)
  list(TRANSFORM ARG_INCLUDE PREPEND ${SOURCES}/${folder}/)
  list(TRANSFORM ARG_FILES PREPEND ${SOURCES}/${folder}/)
  if(ARG_FILES)
    file(GLOB files ${ARG_FILES})
    add_library(${target} STATIC ${files})
    target_include_directories(${target} PUBLIC ${ARG_INCLUDE})
  else()
    add_library(${target} INTERFACE)
    target_include_directories(${target} INTERFACE ${ARG_INCLUDE})
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  set_property(DIRECTORY APPEND PROPERTY exported ${target})
endfunction()

# Of the compression libraries, only the parts that Sandglass calls.
library(deflate libdeflate INCLUDE . FILES lib/crc32.c lib/*/cpu_features.c)
library(zstd zstd INCLUDE lib FILES lib/common/*.c lib/decompress/*.c)
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
library(ZLIB::ZLIB zlib INCLUDE . FILES adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)
library(lz4 lz4 INCLUDE lib FILES lib/lz4.c lib/lz4hc.c)
include(RocksDB.cmake)

library(Boost::headers boost INCLUDE include)
target_compile_definitions(Boost__headers INTERFACE BOOST_ALL_NO_LIB)
library(Boost::json boost FILES libs/json/src/src.cpp)
library(Boost::url boost FILES libs/url/src/*.cpp libs/url/src/*/*.cpp libs/url/src/*/*/*.cpp)
target_link_libraries(Boost__json PUBLIC Boost__headers)
target_link_libraries(Boost__url PUBLIC Boost__headers)
set_target_properties(Boost__url PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

library(CLI11::CLI11 cli11 INCLUDE include)
library(FastFloat::fast_float fast-float INCLUDE include)
library(csv libcsv INCLUDE . FILES libcsv.c)
library(nlohmann_json::nlohmann_json nlohmann-json INCLUDE include)

library(fmt::fmt-header-only fmt INCLUDE include)
# Clang 20 rejects the way in which this version checks formats while compiling.
target_compile_definitions(fmt__fmt_header_only INTERFACE FMT_HEADER_ONLY FMT_CONSTEVAL=)
library(spdlog::spdlog_header_only spdlog INCLUDE include)
target_compile_definitions(spdlog__spdlog_header_only INTERFACE SPDLOG_FMT_EXTERNAL)

library(md libmd INCLUDE include FILES src/md5.c)
file(CONFIGURE OUTPUT md/config.h CONTENT "")
target_include_directories(md PRIVATE ${PROJECT_BINARY_DIR}/md)

# Its tables are the output of a program of its own, which ZIG runs on this machine.
library(modpbase64 stringencoders INCLUDE src FILES src/modp_b64.c)
set(modp_source ${SOURCES}/stringencoders/src)
file(CONFIGURE OUTPUT modp/config.h CONTENT "")
execute_process(COMMAND ${ZIG} run -lc ${modp_source}/modp_b64_gen.c ${modp_source}/arraytoc.c
                OUTPUT_VARIABLE tables COMMAND_ERROR_IS_FATAL ANY)
file(CONFIGURE OUTPUT modp/modp_b64_data.h CONTENT "${tables}")
target_include_directories(modpbase64 PRIVATE ${PROJECT_BINARY_DIR}/modp)

library(yaml libyaml INCLUDE include FILES src/*.c)
target_compile_definitions(yaml PUBLIC YAML_DECLARE_STATIC PRIVATE YAML_VERSION_STRING="0.2.5"
                           YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5)

# All of them, which every folder sees, as it does the system's libraries.
add_library(pinned INTERFACE)
if(LINUX)
  # musl's own allocator takes one lock for all threads, and its threads have 128 kB of stack.
  library(mimalloc mimalloc INCLUDE include FILES src/static.c)
  # Without glibc's macro it leaves aligned_alloc to musl, and crashes when such a block is freed.
  target_compile_definitions(mimalloc PRIVATE MI_MALLOC_OVERRIDE __USE_ISOC11)
  target_compile_options(mimalloc PRIVATE -fno-builtin-malloc -ftls-model=local-exec)
  target_compile_definitions(mimalloc INTERFACE SANDGLASS_MIMALLOC)
  target_link_options(pinned INTERFACE LINKER:-z,stack-size=8388608)
endif()

get_directory_property(exported exported)
target_link_libraries(pinned INTERFACE ${exported})
export(TARGETS pinned ${exported} FILE libraries.cmake)
