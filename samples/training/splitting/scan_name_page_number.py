name = input("Scan file: ").strip().lower()
parts = name.split(".")
if len(parts) < 2:
    print("no ending")
    exit()
ending = parts[-1]
stem = parts[0]
if ending == "tif" or ending == "tiff":
    kind = "archive"
elif ending == "pdf":
    kind = "document"
else:
    kind = "other"
page = stem.split("_")[-1]
if page.isdigit():
    print(kind, "next page", int(page) + 1)
else:
    print(kind, "single page")
