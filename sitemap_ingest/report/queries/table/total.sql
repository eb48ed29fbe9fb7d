select count(*) as total from priorities
