# What is installed, and the Debian package of it.

include(GNUInstallDirs)
set(doc_dir ${CMAKE_INSTALL_DATADIR}/doc/poolscope)

set(man_page ${CMAKE_CURRENT_BINARY_DIR}/poolscope.1.gz)
execute_process(COMMAND gzip -9nc ${CMAKE_CURRENT_SOURCE_DIR}/packaging/poolscope.1 OUTPUT_FILE ${man_page}
                COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS packaging/poolscope.1)

install(TARGETS poolscope)

# Debian 12's libstdc++ is older than GCC 16 requires, so the compiler's runtime is installed in a private directory.
set(runtime_dir lib/poolscope)
cmake_path(RELATIVE_PATH runtime_dir BASE_DIRECTORY ${CMAKE_INSTALL_BINDIR} OUTPUT_VARIABLE relative_runtime_dir)
set_target_properties(poolscope PROPERTIES INSTALL_RPATH $ORIGIN/${relative_runtime_dir})
foreach(library libstdc++.so.6 libgcc_s.so.1)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${library} OUTPUT_VARIABLE library_path
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    file(REAL_PATH ${library_path} library_path)
    install(FILES ${library_path} DESTINATION ${runtime_dir} RENAME ${library})
    # The compiler's copy can have debug information, and an rpath that is valid only in its own directory.
    install(CODE "
        set(installed_path \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${runtime_dir}/${library}\")
        file(RPATH_REMOVE FILE \"\${installed_path}\")
        execute_process(COMMAND \"${CMAKE_STRIP}\" --strip-unneeded \"\${installed_path}\" COMMAND_ERROR_IS_FATAL ANY)")
endforeach()

install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/poolscope.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME poolscope)
install(FILES icons/poolscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES packaging/poolscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES packaging/org.poolscope.Poolscope.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE packaging/copyright DESTINATION ${doc_dir})
install(DIRECTORY ../docs DESTINATION ${doc_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME poolscope)
set(CPACK_PACKAGE_CONTACT "The Poolscope developers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It shows a producer, a finite buffer and a pool of consumers at work, on real\nthreads or in virtual time, and finds the smallest pool that meets your targets.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plugins and fonts are loaded at run time, so no linked library names them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-translations-l10n")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-cjk")
include(CPack)
