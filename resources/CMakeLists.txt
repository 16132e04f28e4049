# Object libraries, because a linker drops resources from a static library that nothing names.
function(baton_resources name)
    file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
    add_library(${name} OBJECT)
    target_link_libraries(${name} PRIVATE Qt6::Core)
    qt_add_resources(${name} ${name} PREFIX / FILES ${files})
    target_sources(${name} INTERFACE $<TARGET_OBJECTS:${name}>)
endfunction()

baton_resources(baton_core_resources demo/* mcp/* pages/* scripts/*.js shell/* sql/*)
baton_resources(baton_ui_resources icons/* theme/*)
