# Each back end is a module that compiles the catalog with its own launch.hpp.
file(GLOB catalog_sources CONFIGURE_DEPENDS catalog/*.cpp)
add_custom_target(back_ends)

function(add_back_end name)
  add_library(${name} MODULE ${ARGN} ${catalog_sources})
  target_include_directories(${name} PRIVATE . ..)
  target_link_options(${name} PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/kernels/device/module.map)
  add_dependencies(back_ends ${name})
endfunction()

add_subdirectory(cpu)
