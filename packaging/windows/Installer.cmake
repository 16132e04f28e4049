# Not yet run: Baton has never been built on Windows. docs/installing.md lists what a port needs first.
set_target_properties(baton baton-inspector PROPERTIES WIN32_EXECUTABLE ON)
foreach(program baton baton-inspector)
    qt_generate_deploy_app_script(TARGET ${program} FILENAME_VARIABLE deploy)
    install(SCRIPT ${deploy} COMPONENT console)
endforeach()

set(CPACK_GENERATOR NSIS)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_INSTALL_DIRECTORY Baton)
set(CPACK_PACKAGE_EXECUTABLES baton Baton)
set(CPACK_NSIS_ENABLE_UNINSTALL_BEFORE_INSTALL ON)
set(CPACK_NSIS_MANIFEST_DPI_AWARE ON)
set(CPACK_NSIS_EXTRA_INSTALL_COMMANDS [[
    WriteRegStr SHCTX "Software\Classes\baton" "" "URL:Baton"
    WriteRegStr SHCTX "Software\Classes\baton" "URL Protocol" ""
    WriteRegStr SHCTX "Software\Classes\baton\shell\open\command" "" '"$INSTDIR\bin\baton.exe" -- "%1"']])
set(CPACK_NSIS_EXTRA_UNINSTALL_COMMANDS [[DeleteRegKey SHCTX "Software\Classes\baton"]])
