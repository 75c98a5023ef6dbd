copy (
    from ({{ query }}) as frame ({{ header | map("identifier") | join(", ") }})
) to {{ path | literal }} (format csv, header, force_quote *, compression 'none')
