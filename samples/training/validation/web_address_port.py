defaults = {"http": 80, "https": 443}

def port_of(url):
    if "://" not in url:
        return "no scheme"
    scheme, rest = url.split("://")
    host = rest.split("/")[0]
    if ":" in host:
        port = host.split(":")[1]
        if port.isdigit() == False:
            return "bad port"
        port = int(port)
    else:
        port = defaults.get(scheme, 0)
    if port < 1 or port > 65535:
        return "unknown port"
    return "port " + str(port)

answer = port_of(input("Link: ").lower())
print(answer.capitalize())
