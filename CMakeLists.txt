cmake_minimum_required(VERSION 3.25)
project(Baton VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core DBus Network Sql Svg WebEngineWidgets WebSockets Widgets)
find_package(QCoro6 REQUIRED COMPONENTS Coro)
find_package(Qt6Keychain REQUIRED)
find_package(spdlog REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(TurboJpeg REQUIRED IMPORTED_TARGET libturbojpeg)

include(cmake/Targets.cmake)

add_subdirectory(resources)
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
