-- The largest folders, down to five levels below a host. A folder's own page counts as inside it.

with paths as (

    select rtrim(split_part(split_part(coalesce(url, loc), '#', 1), '?', 1), '/') as path
    from urls
    where url is not null or starts_with(loc, 'http://') or starts_with(loc, 'https://')

),

placed as (

    select
        path,
        parse_dirpath(path, 'forward_slash') as above,
        if(contains(above, '//'), above, path) as parent
    from paths

),

direct as (

    select
        if(path in (select parent from placed), path, parent) as folder,
        count(*) as url_count
    from placed
    group by all

),

ancestors as (

    select
        url_count,
        string_split(folder, '/') as parts,
        unnest(range(3, least(len(parts), 8) + 1)) as length
    from direct

),

folders as (

    select
        array_to_string(parts[:length], '/') as folder,
        if(length = 3, '', array_to_string(parts[:length - 1], '/')) as parent,
        if(length = 3, folder, parts[length] || '/') as name,
        sum(url_count)::bigint as url_count
    from ancestors
    group by all

)

select
    *,
    count(*) over (partition by parent) as sibling_count
from folders
qualify row_number() over (partition by parent order by url_count desc, folder) <= 15
order by url_count desc, folder
limit 400
