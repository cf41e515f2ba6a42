add_subdirectory(numerics)
add_subdirectory(event)
add_subdirectory(server)
add_subdirectory(client)
