# Not yet run: Baton has never been built on macOS. docs/installing.md lists what a port needs first.
set_target_properties(baton PROPERTIES
    MACOSX_BUNDLE ON
    MACOSX_BUNDLE_INFO_PLIST ${CMAKE_CURRENT_LIST_DIR}/Info.plist.in
    MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
# The console looks for the inspector beside itself.
install(TARGETS baton-inspector batonctl DESTINATION baton.app/Contents/MacOS COMPONENT console)
qt_generate_deploy_app_script(TARGET baton FILENAME_VARIABLE deploy)
install(SCRIPT ${deploy} COMPONENT console)

set(CPACK_GENERATOR DragNDrop)
set(CPACK_COMPONENTS_ALL console)
set(CPACK_DMG_VOLUME_NAME Baton)
