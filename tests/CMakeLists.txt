find_package(Qt6 REQUIRED COMPONENTS Test)
# Node and xvfb-run are looked up when a test runs, so that building needs neither.

# Each NameTest.cpp is a Qt Test program, and each e2e/name.test.js a Node test file.
set(environment LC_ALL=C.UTF-8 QT_QPA_PLATFORM=xcb DBUS_SESSION_BUS_ADDRESS=disabled:)
file(GLOB_RECURSE qt_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *Test.cpp)
foreach(source ${qt_tests})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    if(source MATCHES "^ui/")
        baton_target(${name} UI LINKS Qt6::Test baton_ui_shell baton_server baton_core_resources baton_ui_resources)
        add_test(NAME ${name} COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1600x1000x24" $<TARGET_FILE:${name}>)
        set_tests_properties(${name} PROPERTIES RESOURCE_LOCK xvfb-run)
    else()
        baton_target(${name} LINKS Qt6::Test baton_server baton_fido baton_core_resources)
        add_test(NAME ${name} COMMAND ${name})
    endif()
    set_tests_properties(${name} PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} ENVIRONMENT "${environment}")
endforeach()

add_test(NAME AccessibilityTest/200%
    COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 2048x1280x24" $<TARGET_FILE:AccessibilityTest>)
set_tests_properties(AccessibilityTest/200% PROPERTIES RESOURCE_LOCK xvfb-run ENVIRONMENT "${environment};QT_SCALE_FACTOR=2")

# It is preloaded, so it must not bring a second runtime of the sanitizers.
add_library(socket-keys MODULE support/SocketKeys.cpp)
target_link_libraries(socket-keys PRIVATE PkgConfig::Fido)
target_compile_options(socket-keys PRIVATE -fno-sanitize=all)
target_link_options(socket-keys PRIVATE -fno-sanitize=all)

file(GLOB node_tests CONFIGURE_DEPENDS e2e/*.test.js)
foreach(source ${node_tests})
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME e2e/${name} COMMAND node --test --test-reporter=spec ${source})
    set_tests_properties(e2e/${name} PROPERTIES ENVIRONMENT BATON_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

add_subdirectory(fuzz)
