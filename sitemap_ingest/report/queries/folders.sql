-- The largest folders, down to five levels below a host. A folder's own page counts as inside it.

-- Few addresses repeat, so only they are grouped.
with repeated as (

    select id from listed
    where entry_count > 1

),

addresses as (

    select loc from entries
    anti join repeated using (id)
    where is_url
    union all
    select min(loc) as loc from entries
    semi join repeated using (id)
    where is_url
    group by id

),

paths as not materialized (

    select rtrim(split_part(split_part(loc, '#', 1), '?', 1), '/') as path from addresses

),

-- A home page has nothing above it, and so is its own parent.
parents as (

    select
        if(path like '%//%/%', rtrim(parse_dirpath(path, 'forward_slash'), '/'), path) as parent,
        count(*) as url_count
    from paths
    group by all

),

-- The first three parts of an address are its scheme, nothing, and its host.
ancestors as (

    select
        url_count,
        string_split(parent, '/') as parts,
        unnest(range(3, least(len(parts), 8) + 1)) as length
    from parents

),

folders as (

    select
        array_to_string(parts[:length], '/') as folder,
        if(length = 3, '', array_to_string(parts[:length - 1], '/')) as parent,
        if(length = 3, folder, parts[length] || '/') as name,
        sum(url_count)::bigint as below_count
    from ancestors
    group by all

),

largest as (

    select
        *,
        count(*) over (partition by parent) as sibling_count,
        count(*) over () as total
    from folders
    qualify row_number() over (partition by parent order by below_count desc, folder) <= 15
    order by below_count desc, folder
    limit 400

)

select
    largest.*,
    largest.below_count + count(paths.path) filter (largest.parent <> '') as url_count
from largest
left join paths on largest.folder = paths.path
group by largest.folder, largest.parent, largest.name, largest.below_count, largest.sibling_count, largest.total
order by url_count desc, largest.folder
