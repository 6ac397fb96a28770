include(GNUInstallDirs)

install(TARGETS sandglass)
install(FILES LICENSE NOTICES.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(licences ${CMAKE_INSTALL_DOCDIR}/licenses)
if(SANDGLASS_CONSOLE)
  install(FILES ${PROJECT_BINARY_DIR}/console/node_modules/preact/LICENSE
          DESTINATION ${licences} RENAME preact.txt)
  install(FILES ${PROJECT_BINARY_DIR}/console/node_modules/papaparse/LICENSE
          DESTINATION ${licences} RENAME papaparse.txt)
endif()

# The licence texts of the very versions that were linked, which only Debian keeps in known places.
function(sandglass_install_licence name package)
  file(REAL_PATH /usr/share/doc/${package}/copyright text)
  install(FILES ${text} DESTINATION ${licences} RENAME ${name}.txt OPTIONAL)
endfunction()

sandglass_install_licence(boost libboost-url${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev)
sandglass_install_licence(nlohmann-json nlohmann-json3-dev)
sandglass_install_licence(zlib zlib1g-dev)
foreach(name libcsv libdeflate libmd liburing libyaml)
  sandglass_install_licence(${name} ${name}-dev)
endforeach()
foreach(name bz2 cli11 fast-float fmt lz4 rocksdb snappy spdlog zstd)
  sandglass_install_licence(${name} lib${name}-dev)
endforeach()
foreach(name Apache-2.0 LGPL-2.1)
  install(FILES /usr/share/common-licenses/${name} DESTINATION ${licences} OPTIONAL)
endforeach()
