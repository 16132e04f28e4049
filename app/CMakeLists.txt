baton_program(baton console UI LINKS baton_shell baton_api baton_demo baton_core_resources baton_ui_resources CLI11::CLI11)
baton_program(batonctl ctl LINKS baton_api baton_mcp baton_vault baton_core_resources CLI11::CLI11)
baton_program(baton-inspector inspector UI LINKS Qt6::WebEngineWidgets baton_base baton_core_resources CLI11::CLI11)
