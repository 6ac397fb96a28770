cmake_minimum_required(VERSION 3.25)
project(sandglass VERSION 0.1.0 DESCRIPTION "A local DynamoDB in which time can be moved" LANGUAGES C CXX)

option(SANDGLASS_TESTS "Build the C++ tests" ON)
option(SANDGLASS_FUZZERS "Offer the libFuzzer targets, which need Clang" OFF)
option(SANDGLASS_CONSOLE "Embed the web console, which needs Node to build" ON)
option(SANDGLASS_WERROR "Treat compiler warnings as errors" OFF)
option(SANDGLASS_PRECOMPILE "Precompile the standard headers" OFF)
option(SANDGLASS_STATIC "Link third-party libraries statically, for a quick start" ON)
set(SANDGLASS_LIBRARIES "" CACHE FILEPATH "Imports the pinned libraries in place of the system's")

include(cmake/Toolchain.cmake)
if(SANDGLASS_LIBRARIES)
  include(${SANDGLASS_LIBRARIES})
  link_libraries(pinned)
  find_package(Threads REQUIRED)
else()
  include(cmake/Dependencies.cmake)
endif()

# One library for each folder of src/. A folder links, and so includes, only folders above it.
function(sandglass_folder name)
  cmake_parse_arguments(ARG "" "" "ABOVE;USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM ARG_ABOVE PREPEND sandglass_)
  add_library(sandglass_${name} STATIC ${sources})
  target_include_directories(sandglass_${name} PUBLIC src)
  target_link_libraries(sandglass_${name} PUBLIC ${ARG_ABOVE} PRIVATE ${ARG_USES})
  sandglass_precompile(sandglass_${name})
endfunction()

sandglass_folder(base USES Threads::Threads Boost::headers Boost::json deflate md modpbase64
                 spdlog::spdlog_header_only fmt::fmt-header-only)
sandglass_folder(model ABOVE base USES Boost::headers FastFloat::fast_float)
sandglass_folder(expr ABOVE model)
sandglass_folder(storage ABOVE model USES rocksdb nlohmann_json::nlohmann_json)
target_link_libraries(sandglass_storage PUBLIC Boost::headers)
sandglass_folder(core ABOVE expr storage)
sandglass_folder(access ABOVE core)
sandglass_folder(faults ABOVE core)
sandglass_folder(capacity ABOVE core)
sandglass_folder(ttl ABOVE core)
sandglass_folder(streams ABOVE storage)
sandglass_folder(backup ABOVE core USES csv nlohmann_json::nlohmann_json zstd ZLIB::ZLIB)
sandglass_folder(replication ABOVE core)
sandglass_folder(functions ABOVE model USES Threads::Threads)
sandglass_folder(lifecycle ABOVE backup replication streams)
sandglass_folder(sandbox ABOVE access capacity faults lifecycle ttl)
sandglass_folder(admin ABOVE sandbox)
sandglass_folder(api ABOVE sandbox)
sandglass_folder(inputs ABOVE api functions USES yaml)
sandglass_folder(control ABOVE admin inputs)
sandglass_folder(server ABOVE control USES Boost::headers Boost::url Threads::Threads ZLIB::ZLIB
                 nlohmann_json::nlohmann_json)
sandglass_folder(cli ABOVE server USES CLI11::CLI11)

target_compile_definitions(sandglass_server PRIVATE BOOST_ASIO_NO_DEPRECATED)

# Compiles the files after `name` into a folder's library, as that function's answers.
function(sandglass_embed folder name)
  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
  add_custom_command(
    OUTPUT ${name}.cpp
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DFUNCTION=${name} "-DFILES=${ARGN}"
            -DOUTPUT=${name}.cpp -P ${script}
    DEPENDS ${ARGN} ${script}
    COMMENT "Embedding files in ${name}.cpp"
    VERBATIM)
  target_sources(sandglass_${folder} PRIVATE ${name}.cpp)
endfunction()

sandglass_embed(control description_file ${PROJECT_SOURCE_DIR}/src/control/openapi.json)
sandglass_embed(functions runtime_script ${PROJECT_SOURCE_DIR}/src/functions/runtimes/node.cjs
                ${PROJECT_SOURCE_DIR}/src/functions/runtimes/python.py)
include(cmake/Console.cmake)

set_property(SOURCE src/base/version.cpp PROPERTY COMPILE_DEFINITIONS
             SANDGLASS_VERSION="${PROJECT_VERSION}")

add_executable(sandglass src/cli/main.cpp)
target_link_libraries(sandglass PRIVATE sandglass_cli)
if(SANDGLASS_STATIC AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT APPLE)
  # Loading the C++ runtime adds milliseconds to a start. A fixed address would save one more, but
  # lose address randomisation. Link-time optimisation gains nothing measurable.
  target_link_options(sandglass PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
  # This linker keeps start-up code together, so that an idle server has mapped 3 MB less of it.
  target_link_options(sandglass PRIVATE -fuse-ld=bfd LINKER:-z,pack-relative-relocs)
endif()
if(WIN32)
  target_link_libraries(sandglass PRIVATE ${PROJECT_SOURCE_DIR}/src/base/os/windows.manifest)
endif()

add_executable(floor bench/floor.cpp)
target_link_libraries(floor PRIVATE Boost::headers Threads::Threads)

include(cmake/Install.cmake)

if(SANDGLASS_TESTS)
  add_subdirectory(tests)
endif()
