cmake_minimum_required(VERSION 3.20)
project(brasa VERSION 0.1.0 LANGUAGES C)

option(BRASA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BRASA_FUZZ "Build the fuzzer, which needs clang and BRASA_SANITIZE" OFF)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
  luajit sdl2 SDL2_ttf SDL2_mixer sndfile libmpg123 vorbis vorbisfile epoxy physfs stb harfbuzz fribidi expat jansson
  zlib minizip libzstd)
find_library(CHIPMUNK chipmunk REQUIRED)
find_program(LUAJIT luajit REQUIRED)
find_path(FONT_FOLDER DejaVuSans.ttf REQUIRED
  PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF)

set(GENERATED ${CMAKE_BINARY_DIR}/generated)
file(GLOB_RECURSE SOURCES CONFIGURE_DEPENDS host/*.c)
list(FILTER SOURCES EXCLUDE REGEX "/host/app/main\\.c$")
file(GLOB HEADERS CONFIGURE_DEPENDS host/include/brasa/*.h)
file(GLOB GENERATOR CONFIGURE_DEPENDS bindings/generator/*.lua)
set(RUN_GENERATOR ${CMAKE_COMMAND} -E env "LUA_PATH=${CMAKE_SOURCE_DIR}/bindings/?.lua" ${LUAJIT})

# Each header becomes the Lua module brasa.host.NAME.
set(WRAPPERS ${GENERATED}/brasa/host/types.lua)
foreach(header ${HEADERS})
  cmake_path(GET header STEM name)
  list(APPEND WRAPPERS ${GENERATED}/brasa/host/${name}.lua)
endforeach()
file(MAKE_DIRECTORY ${GENERATED}/brasa/host)
add_custom_command(OUTPUT ${WRAPPERS} DEPENDS ${HEADERS} ${GENERATOR} COMMENT "Generating the bindings" VERBATIM
  COMMAND ${RUN_GENERATOR} ${CMAKE_SOURCE_DIR}/bindings/generator/bind.lua ${GENERATED}/brasa/host ${HEADERS})

# Embeds the files named in ARGN, which lie in `folder`, each under `prefix` followed by its path from there.
macro(embed prefix folder)
  foreach(file ${ARGN})
    file(RELATIVE_PATH name ${folder} ${file})
    list(APPEND EMBEDDED_FILES ${file})
    list(APPEND EMBEDDED_PAIRS ${prefix}${name} ${file})
  endforeach()
endmacro()
file(GLOB_RECURSE BINDINGS CONFIGURE_DEPENDS bindings/brasa/*.lua)
file(GLOB_RECURSE SCRIPTS CONFIGURE_DEPENDS scripts/brasa/*.lua)
file(GLOB_RECURSE ASSETS CONFIGURE_DEPENDS assets/*)
set(FONTS DejaVuSans DejaVuSans-Bold DejaVuSansMono)
list(TRANSFORM FONTS REPLACE ".+" "${FONT_FOLDER}/\\0.ttf")
embed("" ${GENERATED} ${WRAPPERS})
embed("" ${CMAKE_SOURCE_DIR}/bindings ${BINDINGS})
embed("" ${CMAKE_SOURCE_DIR}/scripts ${SCRIPTS})
embed("" ${CMAKE_SOURCE_DIR}/assets ${ASSETS})
embed(fonts/ ${FONT_FOLDER} ${FONTS})
find_file(FONT_LICENCE NAMES copyright LICENSE REQUIRED NO_DEFAULT_PATH PATHS /usr/share/doc/fonts-dejavu-core
  /usr/share/licenses/dejavu-sans-fonts /usr/share/licenses/ttf-dejavu)
embed(licences/brasa/ ${CMAKE_SOURCE_DIR} ${CMAKE_SOURCE_DIR}/LICENSE)
cmake_path(GET FONT_LICENCE PARENT_PATH FONT_LICENCE_FOLDER)
embed(licences/dejavu/ ${FONT_LICENCE_FOLDER} ${FONT_LICENCE})
add_custom_command(OUTPUT ${GENERATED}/embedded_files.c DEPENDS ${EMBEDDED_FILES} ${GENERATOR}
  COMMENT "Embedding scripts and assets" VERBATIM
  COMMAND ${RUN_GENERATOR} ${CMAKE_SOURCE_DIR}/bindings/generator/embed.lua ${GENERATED}/embedded_files.c ${EMBEDDED_PAIRS})

# The host is compiled once. The command holds all of it, so that a copy of that one file can carry a game; the library
# serves C programs and plain `busted`.
add_library(host OBJECT ${SOURCES} ${GENERATED}/embedded_files.c)
set_target_properties(host PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(host PRIVATE host PUBLIC host/include)
target_compile_definitions(host PRIVATE _DEFAULT_SOURCE BRASA_VERSION="${PROJECT_VERSION}")
# Fused multiply-adds would make a run differ between processors.
target_compile_options(host PUBLIC -O3 -ffp-contract=off -fno-math-errno -fno-semantic-interposition
  -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Werror)
target_link_libraries(host PUBLIC PkgConfig::LIBRARIES ${CHIPMUNK} m)
if(BRASA_SANITIZE)
  set(SANITIZERS -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  target_compile_options(host PUBLIC ${SANITIZERS} -O1 -fno-omit-frame-pointer)
  target_compile_definitions(host PRIVATE BRASA_SANITIZE)
  target_link_options(host PUBLIC ${SANITIZERS})
endif()

add_executable(brasa host/app/main.c)
set_target_properties(brasa PROPERTIES ENABLE_EXPORTS ON) # LuaJIT's FFI looks the API up in the process
target_link_libraries(brasa PRIVATE host)

add_library(library SHARED)
set_target_properties(library PROPERTIES OUTPUT_NAME brasa VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_libraries(library PUBLIC host)

add_executable(embedding examples/embedding/main.c)
target_link_libraries(embedding PRIVATE library PkgConfig::LIBRARIES)

if(BRASA_FUZZ)
  target_compile_options(host PRIVATE -fsanitize=fuzzer-no-link -gline-tables-only)
  add_executable(fuzzer spec/fuzz/fuzzer.c)
  set_target_properties(fuzzer PROPERTIES ENABLE_EXPORTS ON)
  target_include_directories(fuzzer PRIVATE host)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzzer PRIVATE host)
endif()

include(packaging/install.cmake)
