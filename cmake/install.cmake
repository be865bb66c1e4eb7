# The installed tree, which doc/installing.md describes. Its parts find each other by relative paths.
include(CMakePackageConfigHelpers)

install(TARGETS engine polmd-library EXPORT polmd RUNTIME_DEPENDENCY_SET libraries
        RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY include/ DESTINATION include)
install(DIRECTORY doc examples params DESTINATION share/polmd)
install(FILES README.md CHANGELOG.md DESTINATION share/polmd)

install(EXPORT polmd NAMESPACE polmd:: FILE polmdConfig.cmake DESTINATION lib/cmake/polmd)
write_basic_package_version_file(polmdConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/polmdConfigVersion.cmake DESTINATION lib/cmake/polmd)

# Tinker's names have a folder of their own, so that they hide Tinker only from those who ask.
set(names tinker9)
foreach(program analyze bar dynamic minimize testgrad testvir)
  list(APPEND names ${program} ${program}9 ${program}.x)
endforeach()
set(links ${PROJECT_BINARY_DIR}/CMakeFiles/links)
file(MAKE_DIRECTORY ${links})
foreach(name IN LISTS names)
  file(CREATE_LINK ../../bin/engine ${links}/${name} SYMBOLIC)
endforeach()
install(DIRECTORY ${links}/ DESTINATION libexec/polmd)

# A package also carries the libraries that a bare system lacks, apart from CUDA's and MPI's.
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib/polmd COMPONENT libraries EXCLUDE_FROM_ALL
        PRE_INCLUDE_REGEXES "^lib(fmt|fftw3f?|g?omp)\\." PRE_EXCLUDE_REGEXES .)
if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} polmd ALL /
                                   ${PROJECT_BINARY_DIR} polmd libraries /)
  include(CPack)
endif()
