# `cmake --install build` and `cpack -B build --config build/CPackConfig.cmake`, which makes a .deb.
include(GNUInstallDirs)

file(RELATIVE_PATH INCLUDES_FROM_LIBRARIES ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(packaging/brasa.pc.in brasa.pc @ONLY)
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND \"${LUAJIT}\" \"${CMAKE_SOURCE_DIR}/packaging/describe.lua\" \"$<TARGET_FILE:brasa>\" \"${CMAKE_BINARY_DIR}\")")
install(TARGETS brasa library)
install(DIRECTORY host/include/ TYPE INCLUDE)
install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES ${CMAKE_BINARY_DIR}/brasa.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${CMAKE_BINARY_DIR}/brasa.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_BINARY_DIR}/brasa.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME brasa)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The brasa authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "2D game engine whose Lua scripts reload without losing the game")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1") # loaded at run time
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS lua-busted)
include(CPack)
