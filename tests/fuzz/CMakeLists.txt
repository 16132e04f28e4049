option(BATON_FUZZ "Link the fuzz targets to libFuzzer, in place of the program that replays their seeds" OFF)

add_custom_target(fuzzers)
add_library(baton_replay OBJECT EXCLUDE_FROM_ALL Replay.cpp)
baton_target(baton_replay LINKS baton_platform)

# baton_fuzzer(NAME SOURCES file... LINKS library...) builds fuzz-NAME, and a test that runs it on seeds/NAME.
function(baton_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
    add_executable(fuzz-${name} ${arg_SOURCES})
    set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    baton_target(fuzz-${name} LINKS ${arg_LINKS})
    add_dependencies(fuzzers fuzz-${name})
    if(BATON_FUZZ)
        target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_link_libraries(fuzz-${name} PRIVATE baton_replay)
        add_test(NAME fuzz/${name} COMMAND fuzz-${name} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
        set_tests_properties(fuzz/${name} PROPERTIES ENVIRONMENT LC_ALL=C.UTF-8 LABELS unit)
    endif()
endfunction()

baton_fuzzer(frames SOURCES Frames.cpp LINKS baton_stream)
baton_fuzzer(console SOURCES Console.cpp LINKS baton_protocol)
baton_fuzzer(cdp SOURCES Cdp.cpp LINKS baton_chromium_tab)
baton_fuzzer(jpeg SOURCES Jpeg.cpp LINKS baton_stream)
baton_fuzzer(state SOURCES State.cpp LINKS baton_vault)
# This takes two files of the broker, because its library would bring in much of core.
baton_fuzzer(patterns LINKS baton_takeover baton_settings SOURCES Patterns.cpp
    ${PROJECT_SOURCE_DIR}/core/broker/NavigationGuard.cpp ${PROJECT_SOURCE_DIR}/core/broker/Permissions.cpp)
