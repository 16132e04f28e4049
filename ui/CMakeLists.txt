# Each folder links only to folders above it in this list.
baton_library(theme UI LINKS baton_base Qt6::DBus Qt6::Svg)
baton_library(prompts UI LINKS baton_theme baton_client)
baton_library(live UI LINKS baton_prompts baton_stream)
baton_library(queue UI LINKS baton_live)
baton_library(browsers UI LINKS baton_live)
baton_library(logins UI LINKS baton_theme baton_client)
baton_library(shell UI LINKS baton_queue baton_browsers baton_logins)
