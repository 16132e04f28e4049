# Fails if a source includes a header of a folder that its library does not link.
# Usage, from the project's root: cmake -D FOLDER=core/x -D "ALLOWED=core/x core/y" -P cmake/CheckIncludes.cmake
cmake_minimum_required(VERSION 3.25)
separate_arguments(ALLOWED)
file(GLOB sources ${FOLDER}/*.cpp ${FOLDER}/*.h)
foreach(source ${sources})
    file(STRINGS ${source} includes REGEX "^# *include *[\"<](\\.\\.|app|core|tests|ui)/")
    foreach(line ${includes})
        string(REGEX MATCH "[\"<]([^\">]+)/" header "${line}")
        if(NOT CMAKE_MATCH_1 IN_LIST ALLOWED)
            message(SEND_ERROR "${source} has ${line}, but ${FOLDER} does not link to ${CMAKE_MATCH_1}.")
        endif()
    endforeach()
endforeach()
