# Builds a program against each kind of library, as a user's project would.
cmake_minimum_required(VERSION 3.16)
project(samples C)
find_package(celtree 0.2 REQUIRED)
enable_testing()

foreach(kind "" -static)
  add_executable(core${kind} core.c)
  target_link_libraries(core${kind} celtree::celtree${kind})
  add_executable(sheet-tool${kind} ../../../samples/sheet-tool.c)
  target_link_libraries(sheet-tool${kind} celtree::render${kind})
  add_test(core${kind} core${kind})
  add_test(sheet-tool${kind} sheet-tool${kind})
endforeach()
