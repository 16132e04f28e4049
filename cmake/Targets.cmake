# What every Baton target shares, and the product's two precompiled headers: one without Qt Gui, one with.

add_library(baton_options INTERFACE)
target_include_directories(baton_options INTERFACE ${PROJECT_SOURCE_DIR})
# Designated initializers leave fields to their defaults on purpose.
target_compile_options(baton_options INTERFACE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
# g++ takes a source that a unity build includes for a header. clang-tidy does not know this warning.
target_compile_options(baton_options INTERFACE -Wno-unknown-warning-option -Wno-subobject-linkage)
target_compile_definitions(baton_options INTERFACE BATON_VERSION="${PROJECT_VERSION}" QT_NO_FOREACH)
target_link_libraries(baton_options INTERFACE Qt6::Core)

# A change to one of these rebuilds everything, so the project's own are those that most files include anyway. They
# are in angle brackets because CMake would otherwise write absolute paths, and two checkouts could not share a ccache.
set(baton_core_headers
    <algorithm> <array> <chrono> <coroutine> <deque> <functional> <list> <map> <memory> <optional> <set> <variant>
    <vector>
    <QCoreApplication> <QDateTime> <QDeadlineTimer> <QDir> <QFutureWatcher> <QHash> <QJsonArray> <QJsonDocument>
    <QJsonObject> <QPointer> <QProcess> <QPromise> <QRect> <QRegularExpression> <QSet> <QThreadPool> <QTimeZone>
    <QTimer> <QUrl>
    <core/async/Task.h> <core/errors/Error.h> <core/types/EnumNames.h>)
set(baton_ui_headers
    ${baton_core_headers} <QApplication> <QBoxLayout> <QDialog> <QFormLayout> <QKeyEvent> <QLabel> <QLineEdit>
    <QListWidget> <QPainter> <QPushButton> <QStyledItemDelegate> <QtNetwork/QNetworkAccessManager>
    <QtWebSockets/QWebSocket>)

file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/empty.cpp CONTENT "")

# baton_pch(NAME HEADERS header... [LINKS library...]) builds a precompiled header for other targets to reuse. They
# must have the same optimisation level, and the same value for each macro that the headers test.
function(baton_pch name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LINKS")
    add_library(${name} OBJECT ${CMAKE_BINARY_DIR}/empty.cpp)
    target_link_libraries(${name} PRIVATE baton_options ${arg_LINKS})
    target_precompile_headers(${name} PRIVATE ${arg_HEADERS})
endfunction()

baton_pch(baton_pch_core HEADERS ${baton_core_headers})
baton_pch(baton_pch_ui HEADERS ${baton_ui_headers} LINKS Qt6::Widgets)

# baton_target(NAME [UI] [PCH header] [LINKS library...]) gives an existing target the shared settings.
function(baton_target name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "UI" "PCH" "LINKS")
    # The last two let a library compile while those that it links to are still being built.
    set_target_properties(${name} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF OPTIMIZE_DEPENDENCIES ON)
    target_link_libraries(${name} PUBLIC baton_options ${arg_LINKS})
    if(arg_UI)
        target_link_libraries(${name} PUBLIC Qt6::Widgets)
    endif()
    if(arg_PCH)
        target_precompile_headers(${name} REUSE_FROM ${arg_PCH})
    elseif(arg_UI)
        target_precompile_headers(${name} REUSE_FROM baton_pch_ui)
    else()
        target_precompile_headers(${name} REUSE_FROM baton_pch_core)
    endif()
endfunction()

function(baton_sources variable folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# A library may link only to those defined before it, and include only the folders that it reaches by its links.
function(baton_keep_links_one_way target own sources links)
    set(allowed ${own})
    list(FILTER links INCLUDE REGEX "^baton_")
    foreach(link ${links})
        if(NOT TARGET ${link})
            message(FATAL_ERROR "${own} links to ${link}, which is not above it.")
        endif()
        get_target_property(reached ${link} BATON_FOLDERS)
        list(APPEND allowed ${reached})
    endforeach()
    list(REMOVE_DUPLICATES allowed)
    set_target_properties(${target} PROPERTIES BATON_FOLDERS "${allowed}")

    list(JOIN allowed " " allowed)
    set(check ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.includes)
    add_custom_command(OUTPUT ${stamp} DEPENDS ${sources} ${check} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM
        COMMAND ${CMAKE_COMMAND} -D FOLDER=${own} -D "ALLOWED=${allowed}" -P ${check}
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
    target_sources(${target} PRIVATE ${stamp})
endfunction()

# baton_library(FOLDER ...) builds the files of one folder, without its subfolders. core/api/cdp becomes
# baton_api_cdp, and ui/live becomes baton_ui_live.
function(baton_library folder)
    file(RELATIVE_PATH own ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    string(REGEX REPLACE "^core/" "" name ${own})
    string(REPLACE "/" "_" name baton_${name})
    baton_sources(sources ${folder})
    add_library(${name} STATIC ${sources})
    baton_target(${name} ${ARGN})
    baton_keep_links_one_way(${name} ${own} "${sources}" "${ARGN}")
endfunction()

# baton_program(NAME FOLDER ...) builds all of a folder as a program.
function(baton_program name folder)
    baton_sources(sources ${folder})
    add_executable(${name} ${sources})
    baton_target(${name} ${ARGN})
endfunction()
