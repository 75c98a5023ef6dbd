select * from {{ view }} where run_id = (select max(run_id) from runs)
