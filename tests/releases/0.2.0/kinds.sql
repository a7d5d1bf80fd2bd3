--
-- PostgreSQL database dump
--

\restrict uGSFujQjlx1cLBgRSu8PEbXQsaHpKznvqvcEEQysqCob615USs7UPsLCC2jxpmW

-- Dumped from database version 17.10
-- Dumped by pg_dump version 17.10

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: analyses; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.analyses (
    job_key bigint NOT NULL,
    attempt integer NOT NULL,
    sequence bigint NOT NULL,
    step bigint NOT NULL,
    content json NOT NULL
);


--
-- Name: answers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.answers (
    id bigint NOT NULL,
    job_key bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    attempt integer NOT NULL,
    step bigint NOT NULL,
    prompts integer NOT NULL,
    answers json NOT NULL
);


--
-- Name: answers_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.answers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: answers_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.answers_id_seq OWNED BY public.answers.id;


--
-- Name: attempts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.attempts (
    id text NOT NULL,
    job_key bigint NOT NULL,
    number integer NOT NULL,
    plan json NOT NULL,
    gpus integer NOT NULL,
    pods integer NOT NULL,
    nodes json NOT NULL,
    pool text,
    deadline timestamp with time zone,
    points bigint NOT NULL,
    waiting_reason text,
    waiting_since timestamp with time zone,
    reason text,
    message text,
    created_at timestamp with time zone NOT NULL,
    traceback text,
    cause_time timestamp with time zone,
    first_step bigint,
    last_step bigint,
    saved_step bigint,
    facts json,
    first_seen_at timestamp with time zone,
    began_at timestamp with time zone,
    ended_at timestamp with time zone,
    removed_at timestamp with time zone,
    closed_at timestamp with time zone,
    is_listed boolean NOT NULL,
    needs_sweep boolean NOT NULL,
    stacks_request integer DEFAULT 0 NOT NULL,
    stacks_wanted_until timestamp with time zone,
    stored_steps json DEFAULT '[]'::json NOT NULL,
    memory_step bigint,
    point_step bigint
);


--
-- Name: audit; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audit (
    id bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    "user" text NOT NULL,
    action text NOT NULL,
    project text,
    subject text NOT NULL,
    detail text NOT NULL
);


--
-- Name: audit_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: audit_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.audit_id_seq OWNED BY public.audit.id;


--
-- Name: checkpoints; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.checkpoints (
    attempt integer NOT NULL,
    step bigint NOT NULL,
    uri text NOT NULL,
    size bigint NOT NULL,
    is_final boolean NOT NULL,
    is_finite boolean NOT NULL,
    is_dropped boolean NOT NULL,
    needs_erasing boolean NOT NULL,
    id bigint NOT NULL,
    job_key bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    is_set_aside boolean DEFAULT false NOT NULL,
    is_only_best boolean DEFAULT false NOT NULL,
    ending text
);


--
-- Name: checkpoints_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.checkpoints_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: checkpoints_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.checkpoints_id_seq OWNED BY public.checkpoints.id;


--
-- Name: cluster; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.cluster (
    id integer NOT NULL,
    capacity json,
    seen_at timestamp with time zone
);


--
-- Name: endings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.endings (
    id text NOT NULL,
    job json NOT NULL,
    told json NOT NULL,
    tries integer NOT NULL,
    due_at timestamp with time zone NOT NULL
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    attempt integer,
    reason text NOT NULL,
    message text NOT NULL,
    id bigint NOT NULL,
    job_key bigint NOT NULL,
    "time" timestamp with time zone NOT NULL
);


--
-- Name: events_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: events_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.events_id_seq OWNED BY public.events.id;


--
-- Name: identities; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.identities (
    "user" text NOT NULL,
    issuer text NOT NULL,
    subject text NOT NULL,
    groups json NOT NULL,
    roles json NOT NULL,
    is_admin boolean NOT NULL,
    refresh_token text,
    version text NOT NULL,
    confirmed_at timestamp with time zone,
    check_at timestamp with time zone NOT NULL,
    valid_until timestamp with time zone NOT NULL,
    refusal text
);


--
-- Name: invitations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.invitations (
    hash text NOT NULL,
    "user" text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: items; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.items (
    project text NOT NULL,
    key text NOT NULL,
    version text NOT NULL,
    used_at timestamp with time zone,
    transferred_at timestamp with time zone,
    is_pushed boolean NOT NULL,
    is_removed boolean NOT NULL,
    removing_until timestamp with time zone
);


--
-- Name: jobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.jobs (
    key bigint NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    project text NOT NULL,
    owner text NOT NULL,
    idempotency_key text,
    spec json NOT NULL,
    submitted_digest text NOT NULL,
    demand json NOT NULL,
    passed_at timestamp with time zone,
    run_seconds double precision NOT NULL,
    log_bytes bigint NOT NULL,
    dataset_pin json,
    source_uri text,
    held_uri text,
    phase text NOT NULL,
    reason text,
    message text,
    step bigint NOT NULL,
    total_steps bigint,
    samples_per_second double precision,
    eta_seconds double precision,
    latest_metrics json NOT NULL,
    unfolded_points integer NOT NULL,
    folded_id bigint NOT NULL,
    leakage json,
    findings json NOT NULL,
    reviewed_at timestamp with time zone,
    failures integer NOT NULL,
    setbacks integer NOT NULL,
    resume_limit bigint,
    restart_at timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    deleted_at timestamp with time zone,
    purge boolean NOT NULL,
    furthest_point_step bigint DEFAULT '0'::bigint NOT NULL,
    tokens_per_second double precision,
    peak_flops_share double precision,
    rungs json DEFAULT '[]'::json NOT NULL,
    rung_scores json DEFAULT '[]'::json NOT NULL,
    stop_at double precision,
    rerun_of text,
    sweep_id text,
    trial integer,
    inherited_storage json DEFAULT '[]'::json NOT NULL,
    finished_seconds double precision DEFAULT '0'::double precision NOT NULL
);


--
-- Name: jobs_key_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.jobs_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: jobs_key_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.jobs_key_seq OWNED BY public.jobs.key;


--
-- Name: labels; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.labels (
    job_key bigint NOT NULL,
    name text NOT NULL,
    value text NOT NULL
);


--
-- Name: ledgers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ledgers (
    attempt_id text NOT NULL,
    rank integer NOT NULL,
    node text,
    totals json NOT NULL,
    at_last_step json NOT NULL,
    marks json NOT NULL
);


--
-- Name: logs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.logs (
    attempt integer NOT NULL,
    pod integer NOT NULL,
    rank integer,
    text text NOT NULL,
    id bigint NOT NULL,
    job_key bigint NOT NULL,
    "time" timestamp with time zone NOT NULL
);


--
-- Name: logs_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.logs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: logs_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.logs_id_seq OWNED BY public.logs.id;


--
-- Name: members; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.members (
    "user" text NOT NULL,
    project text NOT NULL,
    role text NOT NULL
);


--
-- Name: metrics; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.metrics (
    attempt integer NOT NULL,
    name text NOT NULL,
    step bigint NOT NULL,
    value double precision NOT NULL,
    id bigint NOT NULL,
    job_key bigint NOT NULL,
    "time" timestamp with time zone NOT NULL
);


--
-- Name: metrics_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.metrics_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: metrics_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.metrics_id_seq OWNED BY public.metrics.id;


--
-- Name: node_faults; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.node_faults (
    id bigint NOT NULL,
    node text NOT NULL,
    "time" timestamp with time zone NOT NULL,
    job_id text NOT NULL,
    project text NOT NULL,
    owner text NOT NULL,
    reason text NOT NULL,
    message text NOT NULL,
    evidence text,
    back_at timestamp with time zone
);


--
-- Name: node_faults_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.node_faults_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: node_faults_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.node_faults_id_seq OWNED BY public.node_faults.id;


--
-- Name: oarlock_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.oarlock_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: objects; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.objects (
    uid text NOT NULL,
    job_key bigint NOT NULL,
    namespace text NOT NULL,
    suspend boolean NOT NULL
);


--
-- Name: passes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.passes (
    hash text NOT NULL,
    kind text NOT NULL,
    token_hash text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: pods; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pods (
    id text NOT NULL,
    job_key bigint NOT NULL,
    first_attempt_id text NOT NULL,
    attempt_id text NOT NULL,
    index integer NOT NULL,
    ranks integer NOT NULL,
    gpus integer NOT NULL,
    node text,
    sight text,
    avoid json NOT NULL,
    waits_for json,
    address json,
    launched boolean NOT NULL,
    has_finished boolean NOT NULL,
    is_unreachable boolean NOT NULL,
    is_given_up boolean NOT NULL,
    heard_at timestamp with time zone,
    heard_since timestamp with time zone,
    silent_at timestamp with time zone,
    retired_at timestamp with time zone,
    stopping_since timestamp with time zone,
    removed_at timestamp with time zone,
    is_spare boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone
);


--
-- Name: projects; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.projects (
    name text NOT NULL,
    settings json NOT NULL
);


--
-- Name: receipts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.receipts (
    attempt_id text NOT NULL,
    pod integer NOT NULL,
    sequence bigint NOT NULL
);


--
-- Name: spans; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.spans (
    job_key bigint NOT NULL,
    name text NOT NULL,
    fold_id bigint NOT NULL,
    place integer NOT NULL,
    points integer NOT NULL,
    mean double precision NOT NULL,
    low_step bigint NOT NULL,
    low_time double precision NOT NULL,
    low double precision NOT NULL,
    high_step bigint NOT NULL,
    high_time double precision NOT NULL,
    high double precision NOT NULL
);


--
-- Name: stacks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.stacks (
    attempt_id text NOT NULL,
    rank integer NOT NULL,
    request integer NOT NULL,
    text text NOT NULL
);


--
-- Name: sweeps; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sweeps (
    key bigint NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    project text NOT NULL,
    owner text NOT NULL,
    submitted_digest text NOT NULL,
    phase text NOT NULL,
    idempotency_key text,
    metric text,
    mode text,
    held_uri text,
    reason text,
    message text,
    object_uid text,
    object_namespace text,
    spec json NOT NULL,
    rungs json NOT NULL,
    object_suspend boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone
);


--
-- Name: sweeps_key_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.sweeps_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: sweeps_key_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.sweeps_key_seq OWNED BY public.sweeps.key;


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    hash text NOT NULL,
    id text NOT NULL,
    owner text NOT NULL,
    note text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone,
    made_with text,
    is_for_browser boolean DEFAULT false NOT NULL
);


--
-- Name: trials; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.trials (
    sweep_key bigint NOT NULL,
    number integer NOT NULL,
    "values" json NOT NULL,
    has_started boolean NOT NULL,
    job_key bigint,
    is_held boolean NOT NULL
);


--
-- Name: usage; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage (
    attempt_id text NOT NULL,
    job_id text NOT NULL,
    name text NOT NULL,
    project text NOT NULL,
    owner text NOT NULL,
    gpus integer NOT NULL,
    began_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone NOT NULL,
    useful_seconds double precision NOT NULL
);


--
-- Name: users; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.users (
    name text NOT NULL,
    is_admin boolean NOT NULL
);


--
-- Name: answers id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers ALTER COLUMN id SET DEFAULT nextval('public.answers_id_seq'::regclass);


--
-- Name: audit id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit ALTER COLUMN id SET DEFAULT nextval('public.audit_id_seq'::regclass);


--
-- Name: checkpoints id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checkpoints ALTER COLUMN id SET DEFAULT nextval('public.checkpoints_id_seq'::regclass);


--
-- Name: events id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events ALTER COLUMN id SET DEFAULT nextval('public.events_id_seq'::regclass);


--
-- Name: jobs key; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs ALTER COLUMN key SET DEFAULT nextval('public.jobs_key_seq'::regclass);


--
-- Name: logs id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.logs ALTER COLUMN id SET DEFAULT nextval('public.logs_id_seq'::regclass);


--
-- Name: metrics id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.metrics ALTER COLUMN id SET DEFAULT nextval('public.metrics_id_seq'::regclass);


--
-- Name: node_faults id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.node_faults ALTER COLUMN id SET DEFAULT nextval('public.node_faults_id_seq'::regclass);


--
-- Name: sweeps key; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweeps ALTER COLUMN key SET DEFAULT nextval('public.sweeps_key_seq'::regclass);


--
-- Data for Name: analyses; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.analyses (job_key, attempt, sequence, step, content) FROM stdin;
5	1	3	90	{"step": 90, "samples": 3, "of": "the validation split", "classes": [{"name": "a", "support": 1, "predicted": 0, "precision": 0.0, "recall": 0.0, "f1": 0.0, "averagePrecision": null, "isUnknown": false}, {"name": "b", "support": 2, "predicted": 3, "precision": 0.6666666666666666, "recall": 1.0, "f1": 0.8, "averagePrecision": null, "isUnknown": false}], "classesLeftOut": 0, "confusion": [[0, 1, 1], [1, 1, 2]], "cellsLeftOut": 0, "worst": [{"name": "images.tar.gz/a/22.png", "expected": "a", "predicted": "b", "loss": 1.009717, "remark": null, "hasBoxes": false, "confidence": 0.6356779, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDhaKKK9I+jCiiigAr0WvOq9Fr6Ph//AJefL9T0sv8AtfL9Qooor6M9EKKKKAHUUUV8yUFFFFABX0TXztX0TXx3Fn/Ln/t79D5Xib/l1/29+gUUUV8cfKBRRRQB8X0UUV+hH2AUUUUAFei151XotfR8P/8ALz5fqell/wBr5fqFFFFfRnohRRRQA6iiivmSgooooAK+ia+dq+ia+O4s/wCXP/b36HyvE3/Lr/t79Aooor44+UCiiigD4vorz6ivpP7b/ufj/wAA/XP9V/8Ap7/5L/wT0GivPqKP7b/ufj/wA/1X/wCnv/kv/BPQa9Fr55r2mtqXG39l3/cc3N/eta3/AG6+58txLjf9V/Ze77T2l+vLblt/ivfm8tjdorCorX/iKH/UL/5P/wDaHy//ABEL/qH/APJ//tTdorCoo/4ih/1C/wDk/wD9oH/EQv8AqH/8n/8AtTfor6Lor6P69/d/E7f9d/8Apx/5N/8AanzpRX0XRR9e/u/iH+u//Tj/AMm/+1PnSvomnV45XwfG+cfV/Ye5e/N1/wAPkNZh/b32eTk873v8l2PYaK8eor4P/WP/AKd/j/wB/wBkf3/w/wCCew0V49RR/rH/ANO/x/4Af2R/f/D/AIJ8n0UUV9YftwUUUUAFe014tXtNePm32Pn+h+OeLX/MJ/3E/wDbAooorxz8cCiiigD6qooor9tPZCiiigArxyvY68cr838Qf+Yf/t//ANtPrOF/+Xv/AG7+oUUUV+bn1gUUUUAfJ9FFFfqZ+qhRRRQAV7TXi1e014+bfY+f6H454tf8wn/cT/2wKKKK8c/HAooooA+qqKKK/bT2QooooAK8cr2OvHK/N/EH/mH/AO3/AP20+s4X/wCXv/bv6hRRRX5ufWBRRRQB5BRRRX9xn70FFFFABXj1ew149WdQ/PeO/wDlx/29/wC2hRRRWZ+fBRRRQB9N0UUV84fggUUUUAFcpXV1ylfmXiN/zDf9v/8Atp/QHgV/zH/9wv8A3IFFFFfmJ/QIUUUUAUKKKK/sYgKKKKACvHq9hrx6s6h+e8d/8uP+3v8A20KKKKzPz4KKKKAPpuiiivnD8ECiiigArlK6uuUr8y8Rv+Yb/t//ANtP6A8Cv+Y//uF/7kCiiivzE/oEKKKKAKFFVqK/qz+2P7n4/wDAPM+v/wB38SzRVaij+2P7n4/8APr/APd/Es149XrFenV52P4k+rcv7u979fTyPzbxCzX2X1f3L35+v+HyPlmivqaivO/1v/6c/wDk3/2p+bf25/c/H/gHyzRX1NRR/rf/ANOf/Jv/ALUP7c/ufj/wCpRXjlFeP/rN/wBOvx/4Bp/xCf8A6i//ACT/AO3PY6K8coo/1m/6dfj/AMAP+IT/APUX/wCSf/bnsdcpXD19S152Py3/AFq5fe9n7O/TmvzfONrcvnudmFzP/iF9/d+sfWPP2fL7P5Tvfn8rW6308Sor22ivP/4ht/1E/wDkn/2x1/8AEff+pf8A+Vf/ALmeJUV7bRR/xDb/AKif/JP/ALYP+I+/9S//AMq//cz56ooor9BP2cKKKKACvTq8xr06vBzv7Hz/AEPy/wASf+Yb/t//ANtCiiivBPy8KKKKAPEaKKK4T+gwooooAK+pa+Wq+pa+t4W/5e/9u/qfivjB/wAwf/cT/wBsCiiivrT8UCiiigD56ooorzz+8gooooAK9OrzGvTq8HO/sfP9D8v8Sf8AmG/7f/8AbQooorwT8vCiiigDxGiiiuE/oMKKKKACvqWvlqvqWvreFv8Al7/27+p+K+MH/MH/ANxP/bAooor60/FAooooA//Z"}], "hasPredictions": true}
7	1	1	85	{"step": 85, "samples": 40, "of": "the whole dataset", "classes": [{"name": "a", "support": 20, "predicted": 3, "precision": 1.0, "recall": 0.15, "f1": 0.2608695652173913, "averagePrecision": null, "isUnknown": false}, {"name": "b", "support": 20, "predicted": 37, "precision": 0.5405405405405406, "recall": 1.0, "f1": 0.7017543859649122, "averagePrecision": null, "isUnknown": false}], "classesLeftOut": 0, "confusion": [[0, 0, 3], [0, 1, 17], [1, 1, 20]], "cellsLeftOut": 0, "worst": [{"name": "images.tar.gz/a/38.png", "expected": "a", "predicted": "b", "loss": 0.9975832, "remark": null, "hasBoxes": false, "confidence": 0.6312304, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwD0iiiivqD5wKKKKACtqsWtquXE9D4jjH/lz/29/wC2hRRRXMfEhRRRQB4bRRRXqn7gFFFFABXTVzNdNXx/Fn/Lr/t79DGt0CiiivjzAKKKKAOyooor9eOoKKKKACtqsWtquXE9D4jjH/lz/wBvf+2hRRRXMfEhRRRQB4bRRRXqn7gFFFFABXTVzNdNXx/Fn/Lr/t79DGt0CiiivjzAKKKKAOyoqlRX7X9T8xfWvIu0VSoo+p+YfWvIu1tVzFfNVdFDI/rl/ftbyvv8zz8dk39t8vv8nJfpe9/mux9eUV8h0V0f6p/9Pf8AyX/gnB/qF/1Ef+S//bH15RXyHRR/qn/09/8AJf8Agh/qF/1Ef+S//bHpVFbdFfCf27/07/H/AIB+1/6j/wDT/wD8l/8AtjEorboo/t3/AKd/j/wA/wBR/wDp/wD+S/8A2xiV01VK2648VT/tm2vJyfO9/u7Gc+Beb/l//wCS/wD2xn0VoUVyf6s/9Pfw/wCCZ/6hf9RH/kv/ANsZ9FaFFH+rP/T38P8Agh/qF/1Ef+S//bGrRRRX6efl4UUUUAFfNVfStfNVezlH2/l+p7GU/b+X6hRRRXtHsBRRRQB7LRRRX86H7KFFFFABW3WJW3Xs5R9v5fqJhRRRXtAFFFFAGrRRRX0p/NYUUUUAFfNVfStfNVezlH2/l+p7GU/b+X6hRRRXtHsBRRRQB7LRRRX86H7KFFFFABW3WJW3Xs5R9v5fqJhRRRXtAFFFFAHm1FFFeKeOFFFFABXIV19chXhZ19j5/oc9foFFFFeGYBRRRQB6xRRRXxR+eBRRRQAVPUFT1pTPhuM/+XP/AG9/7aFFFFaHwwUUUUAcfRRRX7Mf2IFFFFABXIV19chXhZ19j5/oc9foFFFFeGYBRRRQB6xRRRXxR+eBRRRQAVPUFT1pTPhuM/8Alz/29/7aFFFFaHwwUUUUAcfRXAUV/Tn+p3/T7/yX/wC2P7N+reZ39FcBRR/qd/0+/wDJf/tg+reZ39chWfX6AV+eceYD+xfq/vc/PzdLWty+vc8rNKn1Xl0ve/6HwfRX3hRX57/an938f+AeT/aP938f+AfB9FfeFFH9qf3fx/4Af2j/AHfx/wCAfM9FfN1FdX+rP/T38P8Agnzn1PzPpGivm6ij/Vn/AKe/h/wQ+p+Z9I1PXzPT6f8Aq7y/8vPw/wCCeXmXCX9s8v77k5L/AGb3vb+8ux9K0V81UUf2B/08/D/gnmf8Qw/6iv8AyT/7c+laK+aqKP7A/wCnn4f8EP8AiGH/AFFf+Sf/AG501FFFf1efv4UUUUAFfoBX5/1+gFfi/i9/zB/9xP8A2w+b4h/5d/P9Aooor8XPmwooooA/Naiiiv0ogKKKKACn0yn1Ez0cv+18v1CiiioPSCiiigDpqKKK/ow+oCiiigAr9AK/P+v0Ar8X8Xv+YP8A7if+2HzfEP8Ay7+f6BRRRX4ufNhRRRQB+a1FFFfpRAUUUUAFPplPqJno5f8Aa+X6hRRRUHpBRRRQB//Z"}, {"name": "images.tar.gz/a/2.png", "expected": "a", "predicted": "b", "loss": 0.9914811, "remark": null, "hasBoxes": false, "confidence": 0.6289732, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwCrRRRXEfqQUUUUAFY9bFY9fL8Sf8uvn+h6mWfa+X6hRRRXy56oUUUUAbtFFFfo56YUUUUAFev15BXr9fB8bf8ALj/t7/20/D/Gb/mC/wC4n/tgUUUV8Gfh4UUUUAeN0UUV/QJ/UgUUUUAFY9bFY9fL8Sf8uvn+h6mWfa+X6hRRRXy56oUUUUAbtFFFfo56YUUUUAFev15BXr9fB8bf8uP+3v8A20/D/Gb/AJgv+4n/ALYFFFFfBn4eFFFFAHjdFeuUV+zf2z/c/H/gH6b/AMRO/wCoX/yf/wC0PI6K9coo/tn+5+P/AAA/4id/1C/+T/8A2h5HWPXulfIVevlXD3+tfP8AvPZeyt05r81/ONrcvnufTcO8f/XPaf7Pa1vtX3v/AHT0mivNqK9f/iEv/UX/AOU//tz6X/XD/pz/AOTf/anpNFebUUf8Ql/6i/8Ayn/9uH+uH/Tn/wAm/wDtT2aitOivz7/WH/p3+P8AwD7z655GZRWnRR/rD/07/H/gB9c8jMr1+vM64GvTy7hn/Xbm/e+x9jbpz357+cbW5fO9+lj8V8YK3tPqen/Pz/2w+iqK+daK9L/iCX/Ud/5T/wDuh+K3PoqivnWij/iCX/Ud/wCU/wD7oFz6Cooor5I5gooooAK+Qq+va+Qq/VvDH/mK/wC3P/bz7bg7/l9/27/7cFFFFfq59uFFFFAHvNFFFfxqfsYUUUUAFcDXfVwNfsXhP/zF/wDbn/t5+N+Lf/MJ/wBxP/bAooor9hPxsKKKKAPoKiiiv5ZOcKKKKACvkKvr2vkKv1bwx/5iv+3P/bz7bg7/AJff9u/+3BRRRX6ufbhRRRQB7zRRRX8an7GFFFFABXA131cDX7F4T/8AMX/25/7efjfi3/zCf9xP/bAooor9hPxsKKKKAPXaKKK/CT+wQooooAKq1aqrX0WQf8vPl+p+aeIn/MN/2/8A+2hRRRX0Z+aBRRRQB4ZRRRX6QftQUUUUAFfV1fKNfV1fifjD/wAwf/cT/wBsOXE9Aooor8UOUKKKKAOOooor9KP0AKKKKACqtWqq19FkH/Lz5fqfmniJ/wAw3/b/AP7aFFFFfRn5oFFFFAHhlFFFfpB+1BRRRQAV9XV8o19XV+J+MP8AzB/9xP8A2w5cT0CiiivxQ5QooooA46ivmCiv6C/1M/6ff+S//bEf6+/9Q/8A5N/9qfT9FfMFFH+pn/T7/wAl/wDtg/19/wCof/yb/wC1Pp+qtfNVesV5Oaf8Yzy/8vPaX/u25bf4r35vLY8vMsX/AKzcuns/Z3/vX5rf4bW5fPc72iuCoryv9c/+nP8A5N/9qeX/AKsf9Pf/ACX/AIJ3tFcFRR/rn/05/wDJv/tQ/wBWP+nv/kv/AATiaK9ror6f/iKH/UL/AOT/AP2h4n/EUf8AqF/8n/8AtDxSiva6KP8AiKH/AFC/+T//AGgf8RR/6hf/ACf/AO0PFK+rq88rqK+b4hzD/XH2fu+y9lfrzX5reUbW5fO9z6zhfiH/AFl9r+79n7Pl681+a/krWt57m3RWJRXzf+p3/T7/AMl/+2PrP7P/AL34f8E26KxKKP8AU7/p9/5L/wDbB/Z/978P+CfJVFFFf0Ifk4UUUUAFesV5PXrFfmPiN/zDf9v/APtp9Hw//wAvPl+oUUUV+ZH0YUUUUAdrRRRWx/L4UUUUAFdRXL11FfR8P/8ALz5fqfsXhP8A8xf/AG5/7eFFFFfRn7EFFFFAHyVRRRX6efioUUUUAFesV5PXrFfmPiN/zDf9v/8Atp9Hw/8A8vPl+oUUUV+ZH0YUUUUAdrRRRWx/L4UUUUAFdRXL11FfR8P/APLz5fqfsXhP/wAxf/bn/t4UUUV9GfsQUUUUAf/Z"}, {"name": "images.tar.gz/a/18.png", "expected": "a", "predicted": "b", "loss": 0.9914811, "remark": null, "hasBoxes": false, "confidence": 0.6289732, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwD6QoooryTnCiiigAr5ar6lr5ar7/gb/l//ANu/+3H6LwD/AMxH/bv/ALcFFFFffn6KFFFFAHM0UUV+bn8qhRRRQAV2dcZXZ18hxX/y6/7e/Q2pdQooor5A1CiiigD6Yooor6g9UKKKKACvlqvqWvlqvv8Agb/l/wD9u/8Atx+i8A/8xH/bv/twUUUV9+fooUUUUAczRRRX5ufyqFFFFABXZ1xldnXyHFf/AC6/7e/Q2pdQooor5A1CiiigD6Yor46or9U/1X/6e/8Akv8AwTx/9af+nX/k3/APsWivjqij/Vf/AKe/+S/8EP8AWn/p1/5N/wAA+xa+Wq5+vtCvVyyP9hc32+e3la1/XufX8K8e/UPa/wCz83Ny/attf+6+58n0V9YUV6v+sn/Tr8f+AfX/APEUP+oX/wAn/wDtD5Por6woo/1k/wCnX4/8AP8AiKH/AFC/+T//AGh8U0V9C0V8T/an9z8f+AfiH9uf3Px/4B89UV9C0Uf2p/c/H/gB/bn9z8f+AfPVdnXqVchXzPEWL9v7PS1r/ocmK4q+qW/dXv8A3rbfI5yiujor5rmOT/Xn/px/5N/9qc5RXR0Ucwf68/8ATj/yb/7U8vooor+gzEKKKKACvtCvi+vtCvKzP7Pz/Q9nKft/L9Qoooryj2QooooA8uooor5o+KCiiigArkK6+uQrxM5+x8/0PEzn7Hz/AECiiivEPECiiigDy+iiiv6FPuQooooAK+0K+L6+0K8rM/s/P9D2cp+38v1CiiivKPZCiiigDy6iiivmj4oKKKKACuQrr65CvEzn7Hz/AEPEzn7Hz/QKKKK8Q8QKKKKAOzooor9OP3kKKKKACsutSsuvFzj7Hz/Q8fNvsfP9AooorxDxwooooA+TaKKK/tA/SAooooAK9qrxWvaq8bN/sfP9D7/gb/l//wBu/wDtwUUUV4p98FFFFAHrlFFFfi5/NQUUUUAFZdalZdeLnH2Pn+h4+bfY+f6BRRRXiHjhRRRQB8m0UUV/aB+kBRRRQAV7VXite1V42b/Y+f6H3/A3/L//ALd/9uCiiivFPvgooooA9corvaK/k7/iIX/UP/5P/wDan4F/ZP8Af/D/AIJwVFd7RR/xEL/qH/8AJ/8A7UP7J/v/AIf8E4KsuvUa4qj/AFq/tL/l1y8v96+/yXY0hwj/AGn/AMvuXl/u33/7eXYw6K3KKP7T/u/j/wAAv/iHH/UT/wCSf/bGHRW5RR/af938f+AH/EOP+on/AMk/+2PjGivuqiv6V/4iR/1Df+T/AP2p6v8AY39/8P8AgnwrRX3VRR/xEj/qG/8AJ/8A7UP7G/v/AIf8E+Fa9qr6Ar5vrCtxv9dt+4tb+9ff/t1dj2cpxP8AYvPpz89vK1r+vc0KKz6Kx/1m/wCnX4/8A9n/AFr/AOnX/k3/AADQorPoo/1m/wCnX4/8AP8AWv8A6df+Tf8AAPqmiiiv4vPiQooooAK4qu1riq9nKPt/L9T38j+38v1CiiivaPeCiiigDcooor9bPCCiiigAr5vr6Qr5vrswnU48Z0Ciiiuw4gooooA+qaKKK/lkwCiiigAriq7WuKr2co+38v1PfyP7fy/UKKKK9o94KKKKANyiiiv1s8IKKKKACvm+vpCvm+uzCdTjxnQKKKK7DiCiiigD/9k="}, {"name": "images.tar.gz/a/24.png", "expected": "a", "predicted": "b", "loss": 0.9914811, "remark": null, "hasBoxes": false, "confidence": 0.6289732, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDgaKKK/o4/fgooooAK9JrzavSa/NPET/mG/wC3/wD20/K/E3/mF/7f/wDbAooor80PyoKKKKAOOoooruP1UKKKKACuTrrK5OvseE/+X3/bv6nyHFX/AC6/7e/QKKKK+xPkQooooA1KKKK+mP6xCiiigAr0mvNq9Jr808RP+Yb/ALf/APbT8r8Tf+YX/t//ANsCiiivzQ/KgooooA46iiiu4/VQooooAK5Ousrk6+x4T/5ff9u/qfIcVf8ALr/t79Aooor7E+RCiiigDUor2SivN/1z/wCnP/k3/wBqfpv/ABFv/qE/8qf/AGh43RXslFH+uf8A05/8m/8AtQ/4i3/1Cf8AlT/7Q8br0mtup6+R4qzj+1PZe5y8vN1vvbyXY+Y4k4x/t/2f7nk5L/ave9v7qtaxztFdFRXyPKfMfWPI52iuioo5Q+seR5ZRX0xRXmf25/07/H/gH6t7fyPmeivpiij+3P8Ap3+P/AD2/kfM9cnX2JX5+19/wNj/AK17f3bW5ev+LyPl+JH7X2fS1/0O+orgaK/QOY+Y9j5nfUVwNFHMHsfM+tqKKK/NzwgooooAKnqCp68/H/Z+f6G9HqFFFFecbBRRRQB6LRRRXxR+rhRRRQAV+ftfoFX5+1+neHP/ADE/9uf+3Hz+e/8ALv5/oFFFFfpp8+FFFFAH1tRRRX50fNhRRRQAVPUFT15+P+z8/wBDej1CiiivONgooooA9Fooor4o/VwooooAK/P2v0Cr8/a/TvDn/mJ/7c/9uPn89/5d/P8AQKKKK/TT58KKKKAPt2iiivwQ/oAKKKKACvkqvrWvkqvfyP8A5efL9T4Djn/lx/29/wC2hRRRXvnwIUUUUAezUUUV/O5+mhRRRQAVxldnXGV9rwf/AMvv+3f/AG49fKvt/L9Qooor7U9cKKKKAPoKiiivnygooooAK+Sq+ta+Sq9/I/8Al58v1PgOOf8Alx/29/7aFFFFe+fAhRRRQB7NRRRX87n6aFFFFABXGV2dcZX2vB//AC+/7d/9uPXyr7fy/UKKKK+1PXCiiigD6Cor49orb/V3/p5+H/BPhP8AXf8A6cf+Tf8A2p9hUV8e0Uf6u/8ATz8P+CH+u/8A04/8m/8AtT7Cr5KqlWlXuZLw/wAvP+87dPXzE/8AjKv+nfs/+3r83/gNrcvnuRUVLRXuf2F/08/D/gk/6j/9P/8AyX/7YioqWij+wv8Ap5+H/BD/AFH/AOn/AP5L/wDbHsNFVqK/lixx/wBs/wBz8f8AgFmiq1FFg/tn+5+P/ALNcZXVV01fZ8Ivl9t/27/7cePm3iJ/q/yf7Nz89/t8tuW3913vc8vor1CivsvaHj/8Rv8A+oH/AMqf/czy+ivUKKPaB/xG/wD6gf8Ayp/9zPm+iiivrygooooAK0qza0q9rKPt/L9T7zgn/l//ANu/+3BRRRXsn3gUUUUAesUUUV/HJ+MhRRRQAV01czXTV9hwn/y9/wC3f1PzfxB/5h/+3/8A20KKKK+wPzgKKKKAPm+iiivsz99CiiigArSrNrSr2so+38v1PvOCf+X/AP27/wC3BRRRXsn3gUUUUAesUUUV/HJ+MhRRRQAV01czXTV9hwn/AMvf+3f1PzfxB/5h/wDt/wD9tCiiivsD84CiiigD/9k="}, {"name": "images.tar.gz/a/32.png", "expected": "a", "predicted": "b", "loss": 0.9897039, "remark": null, "hasBoxes": false, "confidence": 0.6283132, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwD0CiiivoD9gCiiigAqxVerFefj/s/M8zMfs/P9AooorzzzAooooA+JKKKK+zPyIKKKKACvvWvgqvvWuPF9D4zi7/lz/wBvf+2hRRRXGfGhRRRQBztFFFan90BRRRQAVYqvVivPx/2fmeZmP2fn+gUUUV555gUUUUAfElFFFfZn5EFFFFABX3rXwVX3rXHi+h8Zxd/y5/7e/wDbQooorjPjQooooA52irFFfPf6xf8ATv8AH/gH9of2t/c/H/gFeirFFH+sX/Tv8f8AgB/a39z8f+AV6sUV5TXn4/iL4f3ffr/wDhxuY+05fd/H/gHq1FeU0V5/+sf/AE7/AB/4Bw/XP7p6tRXlNFH+sf8A07/H/gB9c/unz1RXvFFfrFz85+reZ4PRXvFFFw+reZ4PX3rXgVerV87n+a/UPZ+5zc1+ttreT7lLgj/WP/l/7P2f93mvzf8Abytax09FcxRXzv8ArT/06/8AJv8AgD/4gz/1G/8AlP8A+3OnormKKP8AWn/p1/5N/wAAP+IM/wDUb/5T/wDty7RRRXjH6OFFFFABXlNerV5TXnY/7Pz/AEObEdAooorzjmCiiigClRRRX7+fIhRRRQAV6tXlNerV8Pxn/wAuf+3v/bT7Xg//AJff9u/+3BRRRXw59qFFFFAF2iiivTPlQooooAK8pr1avKa87H/Z+f6HNiOgUUUV5xzBRRRQBSooor9/PkQooooAK9WrymvVq+H4z/5c/wDb3/tp9rwf/wAvv+3f/bgooor4c+1CiiigD5qooor9mPx8KKKKACtisetivquGf+Xv/bv6mNXoFFFFfVmIUUUUAdLRRRX86n6uFFFFABXT1zFdPXq5Z9r5fqa0uoUUUV6psFFFFAHjdFFFdZ+UhRRRQAVsVj1sV9Vwz/y9/wC3f1MavQKKKK+rMQooooA6Wiiiv51P1cKKKKACunrmK6evVyz7Xy/U1pdQooor1TYKKKKAPG6K+zaK5P7U/u/j/wAA/BP9Yf8Ap3+P/APjKivs2ij+1P7v4/8AAD/WH/p3+P8AwD4yrYr61rGrz8f4k/6r8v8As3tPaX+3y25f+3ZXvzeWx34LH/Xub3bWt1vv93Y+Y6K+nKK8/wD4j7/1L/8Ayr/9zO72Z8x0V9OUUf8AEff+pf8A+Vf/ALmHszwiiuOor9D/ANRP+n//AJL/APbG/wDxEX/qG/8AJ/8A7U7GiuOoo/1E/wCn/wD5L/8AbB/xEX/qG/8AJ/8A7U7Gunryevpyonwz/Z//AC95ubytt833OLGeK31K3+yXv/ftt/24+553RXolFZ/2f/e/D/gnF/xGb/qC/wDKn/2h53RXolFH9n/3vw/4If8AEZv+oL/yp/8AaHS0UUV8cfIBRRRQAVjVs1jV+aeIf/MP/wBv/wDtp9Hw/wD8vPl+oUUUV+an0YUUUUAfK9FFFf6HH5sFFFFABX05XzHX05XiZz9j5/oeBnn/AC7+f6BRRRXiHz4UUUUAdLRRRX54foQUUUUAFY1bNY1fmniH/wAw/wD2/wD+2n0fD/8Ay8+X6hRRRX5qfRhRRRQB8r0UUV/ocfmwUUUUAFfTlfMdfTleJnP2Pn+h4Gef8u/n+gUUUV4h8+FFFFAH/9k="}, {"name": "images.tar.gz/a/28.png", "expected": "a", "predicted": "b", "loss": 0.9494284, "remark": null, "hasBoxes": false, "confidence": 0.6130379, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDjaKKK+uPbCiiigAr69r5Cr69rws7+x8/0PmOJP+Xfz/QKKKK8E+YCiiigDxeiiiuo/GgooooAKhqaoa+Y4k/5d/P9D9i8J/8AmL/7c/8Abwooor5c/YQooooA8wooor+gDzwooooAK+va+Qq+va8LO/sfP9D5jiT/AJd/P9AooorwT5gKKKKAPF6KKK6j8aCiiigAqGpqhr5jiT/l38/0P2Lwn/5i/wDtz/28KKKK+XP2EKKKKAPMKKzKK/oA+S/tr+5+P/ANOisyigP7a/ufj/wDTr69r4vr6dr5riKv7L2el73/AEH9V/tvrycnzvf7ux2dFcZRXzP1/wDu/iH+qP8A0+/8l/8Atjs6K4yij6//AHfxD/VH/p9/5L/9scVRVqis/wC2/wC5+P8AwD8C/sf+/wDh/wAEq0Vaoo/tv+5+P/AD+x/7/wCH/BKtQ1oV8z17eT8Pf628/wC89l7K3TmvzX842ty+e5+t+FuXey+te9e/J0/x+Z9EUV870V7X/EI/+oz/AMp//bn619U8z6Ior53oo/4hH/1Gf+U//tw+qeZ01FFFe0flQUUUUAFfTtfMVfTtfJcU/wDLr/t79D6jhv8A5e/L9Qooor5E+oCiiigDlKKKK84/moKKKKACvmevpivmev1zws/5iv8Atz/28/U/DT/mJ/7c/wDbwooor9cP1MKKKKAOmooor8zPx4KKKKACvp2vmKvp2vkuKf8Al1/29+h9Rw3/AMvfl+oUUUV8ifUBRRRQBylFFFecfzUFFFFABXzPX0xXzPX654Wf8xX/AG5/7efqfhp/zE/9uf8At4UUUV+uH6mFFFFAH2rRRRX+e5+dBRRRQAU+mU+mikFFFFUUFFFFAH530UUV/RB9QFFFFABX1XXypX1XXynE3/Lr/t79DxM4+x8/0CiiivlTxQooooA9iooor4k6QooooAKfTKfTRSCiiiqKCiiigD876KKK/og+oCiiigAr6rr5Ur6rr5Tib/l1/wBvfoeJnH2Pn+gUUUV8qeKFFFFAHsVFbFFep/xDz/qI/wDJP/tjk/tP+7+P/AMeitiij/iHn/UR/wCSf/bB/af938f+AY9PrVr5Fr1Mt8K/rvN/tdrW+xfe/wDfXY48Xn/1a37u9/P/AIB9S0V8tUV6n/EGv+o3/wAp/wD25x/61/8ATr/yb/gH1LRXy1RR/wAQa/6jf/Kf/wBuH+tf/Tr/AMm/4B4pRX2nRXj/AOtn/Tn/AMm/4B73+un/AE4/8m/+1PiyivtOij/Wz/pz/wCTf8AP9dP+nH/k3/2p8WV9V11FeRUe1/t3pycnzvf7ux6GAx39u83u8nJbre9/u7Ha0VxVFP8A1e/6efh/wT0P7G/v/h/wTtaK4qij/V7/AKefh/wQ/sb+/wDh/wAE+r6KKK+5PhAooooAK+Ra+uq+Ra+n4c/5efL9Txs2+x8/0CiiivpjxgooooA9oooor+Rz0wooooAK8ir12vIq+r4Y/wCXv/bv6n3fBX/L/wD7d/8Abgooor6w+6CiiigD6vooor1D8pCiiigAr5Fr66r5Fr6fhz/l58v1PGzb7Hz/AECiiivpjxgooooA9oooor+Rz0wooooAK8ir12vIq+r4Y/5e/wDbv6n3fBX/AC//AO3f/bgooor6w+6CiiigD//Z"}, {"name": "images.tar.gz/a/14.png", "expected": "a", "predicted": "b", "loss": 0.9459071, "remark": null, "hasBoxes": false, "confidence": 0.6116728, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDy+iiivpjzAooooAK72uCrva+dz/8A5d/P9D5zP/8Al38/0CiiivnT50KKKKAPc6KKK/Lz9WCiiigAr5Rr6ur5Rr9f8Kf+Yv8A7c/9vJkFFFFfr5IUUUUANooor5U4gooooAK72uCrva+dz/8A5d/P9D5zP/8Al38/0CiiivnT50KKKKAPc6KKK/Lz9WCiiigAr5Rr6ur5Rr9f8Kf+Yv8A7c/9vJkFFFFfr5IUUUUANoryyivF+o/3vwOn+y/7/wCH/BPU6K8soo+o/wB78A/sv+/+H/BPU672vm+vvGvj+K4/VvZdb836Hx/FeH+rey1vfm/Q8eor2GivkPrPkfH+08jx6ivYaKPrPkHtPI0qK+QqK+f/ANXf+nn4f8E/pv8A1G/6f/8Akv8A9sfXtFfIVFH+rv8A08/D/gh/qN/0/wD/ACX/AO2Pr2vlGqFfcVfY8JYj+wPbac/Py+VrX9b3ufL8SZP/AGN7L3+fnv0ta1vN9z4sor7Tor7L/XH/AKc/+Tf/AGp8v9a8j4sor7Too/1x/wCnP/k3/wBqH1ryPzXooor6s+sCiiigAr7xr4Or7xr4Pjb/AJcf9vf+2nwPHH/Lj/t7/wBtCiiivgz4EKKKKAPlSiiivQP7fCiiigAr7ir4dr7iq4H5l4jf8w3/AG//AO2hRRRVn5kFFFFAH5r0UUV+xH24UUUUAFfeNfB1feNfB8bf8uP+3v8A20+B44/5cf8Ab3/toUUUV8GfAhRRRQB8qUUUV6B/b4UUUUAFfcVfDtfcVXA/MvEb/mG/7f8A/bQoooqz8yCiiigDnKKKK/Cj9nCiiigArz+vQK8/r9c8LP8AmK/7c/8Abz838Qf+Yf8A7f8A/bQooor9bPzgKKKKAOjooor2T83CiiigAryqvVa8qr5Lin/l1/29+h9Nw7/y8+X6hRRRXyJ9KFFFFAHuVFFFfhR/RgUUUUAFef16BXn9frnhZ/zFf9uf+3n5v4g/8w//AG//AO2hRRRX62fnAUUUUAdHRRRXsn5uFFFFABXlVeq15VXyXFP/AC6/7e/Q+m4d/wCXny/UKKKK+RPpQooooA9yoryKivy3+wP+nn4f8E/qD+zf734f8E9doryKij+wP+nn4f8ABD+zf734f8E9drz+sKvcK9vJs6/1T5/c9r7W3Xlty38pXvzeWx+aeIeA5fq/vfz9P8PmeWUV6nRXuf8AEVP+oT/yf/7Q/Nfqf948sor1Oij/AIip/wBQn/k//wBoH1P+8cfRXz1RX1//ABEH/qH/APJ//tT7P/iAf/Uw/wDKX/3Q+haK+eqKP+Ig/wDUP/5P/wDah/xAP/qYf+Uv/uh9C15VXH11VXDNP9Yfsez9n581+b5K1rHPX8LP7At/tXPz/wBy1rf9vu97k1FQ0Vp/Y/8Af/D/AIJz/wCq3/T3/wAl/wCCTUVDRR/Y/wDf/D/gh/qt/wBPf/Jf+CbdFFFfmh/QwUUUUAFe4V4fXuFfN8Q/8u/n+h+Y+I3/ADDf9v8A/toUUUV82fmIUUUUAfJVFFFfop/V4UUUUAFdVXK11VfacIf8vv8At3/24+J4x/5c/wDb3/toUUUV9ofFBRRRQBt0UUV+NH6wFFFFABXuFeH17hXzfEP/AC7+f6H5j4jf8w3/AG//AO2hRRRXzZ+YhRRRQB8lUUUV+in9XhRRRQAV1VcrXVV9pwh/y+/7d/8Abj4njH/lz/29/wC2hRRRX2h8UFFFFAH/2Q=="}, {"name": "images.tar.gz/a/22.png", "expected": "a", "predicted": "b", "loss": 0.944564, "remark": null, "hasBoxes": false, "confidence": 0.611151, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDhaKKK9I+jCiiigAr0WvOq9Fr6Ph//AJefL9T0sv8AtfL9Qooor6M9EKKKKAHUUUV8yUFFFFABX0TXztX0TXx3Fn/Ln/t79D5Xib/l1/29+gUUUV8cfKBRRRQB8X0UUV+hH2AUUUUAFei151XotfR8P/8ALz5fqell/wBr5fqFFFFfRnohRRRQA6iiivmSgooooAK+ia+dq+ia+O4s/wCXP/b36HyvE3/Lr/t79Aooor44+UCiiigD4vorz6ivpP7b/ufj/wAA/XP9V/8Ap7/5L/wT0GivPqKP7b/ufj/wA/1X/wCnv/kv/BPQa9Fr55r2mtqXG39l3/cc3N/eta3/AG6+58txLjf9V/Ze77T2l+vLblt/ivfm8tjdorCorX/iKH/UL/5P/wDaHy//ABEL/qH/APJ//tTdorCoo/4ih/1C/wDk/wD9oH/EQv8AqH/8n/8AtTfor6Lor6P69/d/E7f9d/8Apx/5N/8AanzpRX0XRR9e/u/iH+u//Tj/AMm/+1PnSvomnV45XwfG+cfV/Ye5e/N1/wAPkNZh/b32eTk873v8l2PYaK8eor4P/WP/AKd/j/wB/wBkf3/w/wCCew0V49RR/rH/ANO/x/4Af2R/f/D/AIJ8n0UUV9YftwUUUUAFe014tXtNePm32Pn+h+OeLX/MJ/3E/wDbAooorxz8cCiiigD6qooor9tPZCiiigArxyvY68cr838Qf+Yf/t//ANtPrOF/+Xv/AG7+oUUUV+bn1gUUUUAfJ9FFFfqZ+qhRRRQAV7TXi1e014+bfY+f6H454tf8wn/cT/2wKKKK8c/HAooooA+qqKKK/bT2QooooAK8cr2OvHK/N/EH/mH/AO3/AP20+s4X/wCXv/bv6hRRRX5ufWBRRRQB5BRRRX9xn70FFFFABXj1ew149WdQ/PeO/wDlx/29/wC2hRRRWZ+fBRRRQB9N0UUV84fggUUUUAFcpXV1ylfmXiN/zDf9v/8Atp/QHgV/zH/9wv8A3IFFFFfmJ/QIUUUUAUKKKK/sYgKKKKACvHq9hrx6s6h+e8d/8uP+3v8A20KKKKzPz4KKKKAPpuiiivnD8ECiiigArlK6uuUr8y8Rv+Yb/t//ANtP6A8Cv+Y//uF/7kCiiivzE/oEKKKKAKFFVqK/qz+2P7n4/wDAPM+v/wB38SzRVaij+2P7n4/8APr/APd/Es149XrFenV52P4k+rcv7u979fTyPzbxCzX2X1f3L35+v+HyPlmivqaivO/1v/6c/wDk3/2p+bf25/c/H/gHyzRX1NRR/rf/ANOf/Jv/ALUP7c/ufj/wCpRXjlFeP/rN/wBOvx/4Bp/xCf8A6i//ACT/AO3PY6K8coo/1m/6dfj/AMAP+IT/APUX/wCSf/bnsdcpXD19S152Py3/AFq5fe9n7O/TmvzfONrcvnudmFzP/iF9/d+sfWPP2fL7P5Tvfn8rW6308Sor22ivP/4ht/1E/wDkn/2x1/8AEff+pf8A+Vf/ALmeJUV7bRR/xDb/AKif/JP/ALYP+I+/9S//AMq//cz56ooor9BP2cKKKKACvTq8xr06vBzv7Hz/AEPy/wASf+Yb/t//ANtCiiivBPy8KKKKAPEaKKK4T+gwooooAK+pa+Wq+pa+t4W/5e/9u/qfivjB/wAwf/cT/wBsCiiivrT8UCiiigD56ooorzz+8gooooAK9OrzGvTq8HO/sfP9D8v8Sf8AmG/7f/8AbQooorwT8vCiiigDxGiiiuE/oMKKKKACvqWvlqvqWvreFv8Al7/27+p+K+MH/MH/ANxP/bAooor60/FAooooA//Z"}, {"name": "images.tar.gz/a/36.png", "expected": "a", "predicted": "b", "loss": 0.9408964, "remark": null, "hasBoxes": false, "confidence": 0.6097221, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwD6Fooor+Vz1gooooAK+Z6+mK+Z6/pD6Pn/ADMP+4X/ALkPKzT7Pz/QKKKK/pA8kKKKKAPJaKKK+FPXCiiigAr6Nr5yr6Nr4/iz/lz/ANvfofP57/y7+f6BRRRXxx8+FFFFAHstFFFfz0fqgUUUUAFfM9fTFfM9f0h9Hz/mYf8AcL/3IeVmn2fn+gUUUV/SB5IUUUUAeS0UUV8KeuFFFFABX0bXzlX0bXx/Fn/Ln/t79D5/Pf8Al38/0Ciiivjj58KKKKAPZaK83org/wCIKf8AUb/5T/8Augf8RM/6hf8Ayf8A+0PSKK83oo/4gp/1G/8AlP8A+6B/xEz/AKhf/J//ALQ9Ir5nr1CvP6+gyKl/xDL2mv1j6xb/AKd8vs7/AOO9+fytbrfT08u4o/tvm/dcnJb7V73v5LsZ9FaFFfQf8Rg/6g//ACp/9oel7Qz6K0KKP+Iwf9Qf/lT/AO0D2h4rRW7RXof27/07/H/gHH/rH/07/H/gGFRW7RR/bv8A07/H/gB/rH/07/H/AIBhV9G14fX0XXNiaH9t215OT53v93Y8LO+Iebk/d9+vp5GJRW3RXL/qr/09/wDJf+CeD/b3/Tv8f+AYlFbdFH+qv/T3/wAl/wCCH9vf9O/x/wCAOooor7o+NCiiigArz+vQK8/r8u8Sf+Yb/t//ANtPu+Cv+X//AG7/AO3BRRRX5cfdBRRRQB5lRRRX62fIhRRRQAV9F186V9F172Sfb+X6niZz9j5/oFFFFe8eGFFFFADqKKK6zzwooooAK8/r0CvP6/LvEn/mG/7f/wDbT7vgr/l//wBu/wDtwUUUV+XH3QUUUUAeZUUUV+tnyIUUUUAFfRdfOlfRde9kn2/l+p4mc/Y+f6BRRRXvHhhRRRQB4FRRRXmn7AFFFFABXQVz9dBXz2ff8u/n+h+u+Ff/ADF/9uf+3hRRRXzx+uhRRRQAlFFFf0Kfx4FFFFABXOV0dc5XfgftfI/TfDn/AJif+3P/AG4KKKK9A/TgooooAkooor8dP5tCiiigAroK5+ugr57Pv+Xfz/Q/XfCv/mL/AO3P/bwooor54/XQooooASiiiv6FP48CiiigArnK6OucrvwP2vkfpvhz/wAxP/bn/twUUUV6B+nBRRRQBJRUtFfB/wCrv/Tz8P8Agn8r/wBqf3Px/wCARUVLRR/q7/08/D/gh/an9z8f+ARV0FYlej18Pxngv7P9j73Nzc3S23L69z9O8OeIvqv1n93e/J1/xeRydFdZRXw/1jyP03/XD/pz/wCTf/anJ0V1lFH1jyD/AFw/6c/+Tf8A2pyVFekUV++fX/7v4/8AAPx3/Vf/AKe/+S/8E83or0iij6//AHfx/wCAH+q//T3/AMl/4J5vXOV7XU1efj+LP7J5f3PNzX+1a1vk+5EuIf8AUj/l37b23nyW5PlK9+bytbrc8Oor3GivP/4iT/1Df+T/AP2pP/Eaf+oL/wAqf/aHh1Fe40Uf8RJ/6hv/ACf/AO1D/iNP/UF/5U/+0PF6KKK+5PzUKKKKACvR684r0evzDxI/5hv+3/8A20++4G/5f/8Abv8A7cFFFFfmB98FFFFAG3RRRX7qIKKKKACpqhqavj+LP+XX/b36H5Z4l/8AMN/2/wD+2hRRRXx5+WhRRRQB4vRRRX9En1QUUUUAFej15xXo9fmHiR/zDf8Ab/8A7affcDf8v/8At3/24KKKK/MD74KKKKANuiiiv3UQUUUUAFTVDU1fH8Wf8uv+3v0PyzxL/wCYb/t//wBtCiiivjz8tCiiigD/2Q=="}, {"name": "images.tar.gz/a/16.png", "expected": "a", "predicted": "b", "loss": 0.9180796, "remark": null, "hasBoxes": false, "confidence": 0.6007149, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwD58ooor+oj1gooooAK9LrzSvS6/OeP/wDmH/7e/wDbTuwf2gooor85O4KKKKANiiiivLP54CiiigAr6Fr56r6FroodTOoFFFFdBmFFFFAHwvRRRX9IH7mFFFFABXpdeaV6XX5zx/8A8w//AG9/7ad2D+0FFFFfnJ3BRRRQBsUUUV5Z/PAUUUUAFfQtfPVfQtdFDqZ1AoooroMwooooA+F6K9Dor7b/AIij/wBQv/k//wBof0T/AGX/AHvw/wCCeeUV6HRR/wARR/6hf/J//tA/sv8Avfh/wTzyvS6r121ZzzX/AFt+x7L2XnzX5vlG1uXz3OLGVP7Ntpzc3y2+/ucjRXXUVH+rP/T3/wAl/wCCcX9uf9O/x/4ByNFddRR/qz/09/8AJf8Agh/bn/Tv8f8AgGTRXrdFfN/2N/f/AA/4J+Je28jySivW6KP7G/v/AIf8EPbeR5JX0LXK18VVx4uh9Stre/y2+/ue7kuT/wBr8/v8vLbpe97+a7H3/RXwBRXJ9b8j3f8AUn/p/wD+S/8A2x9/0V8AUUfW/IP9Sf8Ap/8A+S//AGx61RRRXjn7GFFFFABXbVxNdtX3/A3/AC//AO3f/bj5fiT/AJd/P9Aooor74+YCiiigD0WiiivjD8qCiiigAr4qr7Vr4qrwM8/5d/P9D7/gb/l//wBu/wDtwUUUV4B98FFFFAHrVFFFcZ9OFFFFABXbVxNdtX3/AAN/y/8A+3f/AG4+X4k/5d/P9Aooor74+YCiiigD0WiiivjD8qCiiigAr4qr7Vr4qrwM8/5d/P8AQ+/4G/5f/wDbv/twUUUV4B98FFFFAHvlFFFaHygUUUUAFe6V4XXulaUzzMx+z8/0CiiitDzAooooA+XKKKK/TzAKKKKACvXa8ir12vxjxe/5g/8AuJ/7YfrXhd/zFf8Abn/t4UUUV+Ln6yFFFFAHI0UUV+8H88hRRRQAV7pXhde6VpTPMzH7Pz/QKKKK0PMCiiigD5cooor9PMAooooAK9dryKvXa/GPF7/mD/7if+2H614Xf8xX/bn/ALeFFFFfi5+shRRRQByNFecUV+0fX/7v4n4p/Y39/wDD/gno9FecUUfX/wC7+If2N/f/AA/4J6PXulfIlfZFaU8f/d/E8POcu9jye9e9+np5lKirtFafX/7v4nh/VvMpUVdoo+v/AN38Q+reZ8n0V7/RX3P+sX/Tv8f+Afdf8Q8/6iP/ACT/AO2PAKK9/oo/1i/6d/j/AMAP+Ief9RH/AJJ/9seAV67XRV41X5r4h4j+1Pq+nLy8/nvy+nY6cPX/ANSL6e29t/25bk/8Cvfm8rW63PQ6K88or80/s3+9+H/BOj/iKH/UL/5P/wDaHodFeeUUf2b/AHvw/wCCH/EUP+oX/wAn/wDtDjaKKK/RDoCiiigAr7Ir43r7IrSmfN8Q/wDLv5/oFFFFaHzQUUUUAcdRRRX0h+8hRRRQAV41XsteNV8jxT/y6/7e/Q/N/EH/AJh/+3//AG0KKKK+RPzcKKKKAONooor7A/YAooooAK+yK+N6+yK0pnzfEP8Ay7+f6BRRRWh80FFFFAHHUUUV9IfvIUUUUAFeNV7LXjVfI8U/8uv+3v0PzfxB/wCYf/t//wBtCiiivkT83CiiigD/2Q=="}, {"name": "images.tar.gz/a/10.png", "expected": "a", "predicted": "b", "loss": 0.9066979, "remark": null, "hasBoxes": false, "confidence": 0.5961443, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDh6KKK/Yz9DCiiigAq7VKrtfO5/wD8u/n+h62V/a+X6hRRRXzh6oUUUUAfVNFFFfy+fz4FFFFABXllep15ZXtZR9v5fqfR5B/y8+X6hRRRXtH0QUUUUAeOUUUV/WJ6YUUUUAFXapVdr53P/wDl38/0PWyv7Xy/UKKKK+cPVCiiigD6pooor+Xz+fAooooAK8sr1OvLK9rKPt/L9T6PIP8Al58v1CiiivaPogooooA8cor1Oiv1H/iK/wD1Cf8Ak/8A9ocn9uf3Px/4B5ZRXqdFH/EV/wDqE/8AJ/8A7QP7c/ufj/wDyyrtejV4/XsZTxF/rRz/ALv2fs7dea/Nfyja3L57h/rf9Q/5c83N/ett/wBuvubVFYtFex/Zn978P+CH/EQ/+of/AMn/APtTaorFoo/sz+9+H/BD/iIf/UP/AOT/AP2p9h0VLRX4N/qT/wBP/wDyX/7Y+b/sv+9+H/BIqKloo/1J/wCn/wD5L/8AbB/Zf978P+CRV5ZXrFfL1fT8OeHv1n2n+0Wtb7Hr/ePsuEeHfrftv3lrcvS+/N5npNFebUV9N/xDH/qK/wDJP/tz7P8A1O/6ff8Akv8A9sek0V5tRR/xDH/qK/8AJP8A7cP9Tv8Ap9/5L/8AbHc0UUV+Nn4+FFFFABXj9ewV4/X6n4af8xP/AG5/7ceVmn2fn+gUUUV+pHkhRRRQB9kUUUV+Wn3YUUUUAFfL1fUNfL1facI/8vv+3f8A24/Q+A/+Yj/t3/24KKKK+zP0IKKKKAO5ooor+RT+agooooAK8fr2CvH6/U/DT/mJ/wC3P/bjys0+z8/0Ciiiv1I8kKKKKAPsiiiivy0+7CiiigAr5er6hr5er7ThH/l9/wBu/wDtx+h8B/8AMR/27/7cFFFFfZn6EFFFFAH0dRRRX5Af58hRRRQAV8719EV871zYnofoHAv/AC//AO3f/bgooorlP0AKKKKAPMqKKK/qc+fCiiigAr2uvFK9rr5viH/l38/0P0zw6/5if+3P/bgooor5s/TAooooA9qooor8zP4HCiiigAr53r6Ir53rmxPQ/QOBf+X/AP27/wC3BRRRXKfoAUUUUAeZUUUV/U58+FFFFABXtdeKV7XXzfEP/Lv5/ofpnh1/zE/9uf8AtwUUUV82fpgUUUUAe1UV8s0V+VfWfI/n3/iCn/Ub/wCU/wD7ofU1FfLNFH1nyD/iCn/Ub/5T/wDuh9TV871g12ldeEwn1++vLy/Pf7uw1wb/AKqf8vva+1/u8tuX/t6V783lsZNFa1Fdn9g/9PPw/wCCP2/kZNFa1FH9g/8ATz8P+CHt/I8coqtRX7F/rB/07/H/AIBwfVvMs0VWoo/1g/6d/j/wA+reZZr2uvC6+s6/POPePf7J+r/7Pzc3N9q1rcv919z6HIc+/sH2n7vn57dbWtfyfc4Ciu/or87/AOIs/wDUJ/5P/wDaH0P/ABEb/qG/8n/+1OAorv6KP+Is/wDUJ/5P/wDaB/xEb/qG/wDJ/wD7U8EooorQ/QgooooAK7SuLrtK+hyH/l58v1PgOOf+XH/b3/toUUUV9CfAhRRRQB4nRRRXvFhRRRQAV9Z18mV9Z1+OeLX/ADCf9xP/AGw5cT0Ciiivxw5AooooA8Eooor9mP6PCiiigArtK4uu0r6HIf8Al58v1PgOOf8Alx/29/7aFFFFfQnwIUUUUAeJ0UUV7xYUUUUAFfWdfJlfWdfjni1/zCf9xP8A2w5cT0Ciiivxw5AooooA/9k="}, {"name": "images.tar.gz/a/0.png", "expected": "a", "predicted": "b", "loss": 0.8759704, "remark": null, "hasBoxes": false, "confidence": 0.5835423, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwBtFFFfenzQUUUUAFfRVfOtfRVeVmf2fn+h6uWfa+X6hRRRXlHqhRRRQB8o0UUV+WH4qFFFFABX1HXy5X1HUyPt+Df+X3/bv/twUUUVB9wFFFFAHgFFFFf0EfIBRRRQAV9FV8619FV5WZ/Z+f6Hq5Z9r5fqFFFFeUeqFFFFAHyjRRRX5YfioUUUUAFfUdfLlfUdTI+34N/5ff8Abv8A7cFFFFQfcBRRRQB4BRXsFFev/wARh/6g/wDyp/8AaG/+p3/T7/yX/wC2PH6K9goo/wCIw/8AUH/5U/8AtA/1O/6ff+S//bHj9fRVcrXGV9bwtxL/AK2+1/dey9ly9ea/Nfyja3L57nz+er/Vv2f/AC89pf8Au25bet738tj12ivIqK+t/sn+/wDh/wAE8D/W7/pz/wCTf/anrtFeRUUf2T/f/D/gh/rd/wBOf/Jv/tTy6iujor4b/VH/AKff+S//AGx9R/xCn/qL/wDJP/tznKK6Oij/AFR/6ff+S/8A2wf8Qp/6i/8AyT/7c5yvqOvn+uKrws7yn+zOT3+bmv0ttbzfczqcPf6rf8vPae08uW3L85XvzeWx9a0V8lUV4POZ/wBq/wBz8f8AgH1rRXyVRRzh/av9z8f+AfS1FFFflp+qBRRRQAVxldnXGV+4eDX/ADG/9w//AG8/K/Ez/mF/7f8A/bAooor9vPysKKKKAORooorwD+vAooooAK4qu1riq+H4z/5c/wDb3/tp+f8AHP8Ay4/7e/8AbQooor4Y+ACiiigD6Wooor8wP2sKKKKACuMrs64yv3Dwa/5jf+4f/t5+V+Jn/ML/ANv/APtgUUUV+3n5WFFFFAHI0UUV4B/XgUUUUAFcVXa1xVfD8Z/8uf8At7/20/P+Of8Alx/29/7aFFFFfDHwAUUUUAezUUUVgfiQUUUUAFef16BXn9bUup6OA+18v1Ciiitj0QooooA+b6KKK/Yz+lQooooAK+1a+Kq+1a/POPP+Yf8A7e/9tPgOOf8Alx/29/7aFFFFfnp+fhRRRQBFRRRXrHw4UUUUAFef16BXn9bUup6OA+18v1Ciiitj0QooooA+b6KKK/Yz+lQooooAK+1a+Kq+1a/POPP+Yf8A7e/9tPgOOf8Alx/29/7aFFFFfnp+fhRRRQBFRXnNFfRfVPM9X/iHP/UT/wCSf/bHo1Fec0UfVPMP+Ic/9RP/AJJ/9sejV5/UNMpOn7Lre59FkHhV9c9p/tdrW+xfe/8AfLNFVqKnmPov+INf9Rv/AJT/APtyzRVaijmD/iDX/Ub/AOU//tz54or6lor9T/tH+7+P/APN/wBc/wDpz/5N/wDany1RX1LRR/aP938f+AH+uf8A05/8m/8AtT5ar7Vrj66WuLGcP/6ycv7z2fs/LmvzfNWtbz3PAzzNv7W9n7nLy363ve3kuxboqpRXF/xC/wD6iv8AyT/7c+f9h5luiqlFH/EL/wDqK/8AJP8A7cPYeZ5/RRRXyp+tBRRRQAUyn0yufEdD7PhH/l9/27/7cFFFFcx9mFFFFAG9RRRX6GfyMFFFFABXS1zVdLX1HDf/AC9+X6jQUUUV9QAUUUUAef0UUV/Pp+pBRRRQAUyn0yufEdD7PhH/AJff9u/+3BRRRXMfZhRRRQBvUUUV+hn8jBRRRQAV0tc1XS19Rw3/AMvfl+o0FFFFfUAFFFFAH//Z"}, {"name": "images.tar.gz/a/20.png", "expected": "a", "predicted": "b", "loss": 0.8748369, "remark": null, "hasBoxes": false, "confidence": 0.58307, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDoKKKK+ZPCCiiigAr2CvH69gr874+/5h/+3v8A209rKPt/L9Qooor87PZCiiigD5nooor+1j7UKKKKACvqOvlyvqOvyjxP/wCYX/t//wBsPkuKf+XX/b36BRRRX5QfJhRRRQB4pRRRX7AcAUUUUAFewV4/XsFfnfH3/MP/ANvf+2ntZR9v5fqFFFFfnZ7IUUUUAfM9FFFf2sfahRRRQAV9R18uV9R1+UeJ/wDzC/8Ab/8A7YfJcU/8uv8At79Aooor8oPkwooooA8UortaK+n/ANc/+nP/AJN/9qfSf6o/9Pv/ACX/AO2OKortaKP9c/8Apz/5N/8Aah/qj/0+/wDJf/tjiq9grlK8IrmxEf8AWm3/AC79n/29fm/8Btbl89yZZV/Zn2+bm8rbfN9z6ior5dorm/1H/wCn/wD5L/8AbE+08j6ior5doo/1H/6f/wDkv/2we08i1RXpdFfv/wDbH9z8f+AfEf8AEZv+oL/yp/8AaHmlFel0Uf2x/c/H/gB/xGb/AKgv/Kn/ANoeaV9R15PXxdXy/EmWf6wey97k5L9Oa/NbzVrWOihxt/rJf9x7P2f97mvzf9uq1ree5+lNFfmtRXy/+oP/AFEf+S//AGx0e28j9KaK/Naij/UH/qI/8l/+2D23kfedFFFflJ+vhRRRQAV4RXu9eEV9lwj/AMvv+3f/AG48DPPsfP8AQKKKK+zPBCiiigD1Wiiivpj+XQooooAK+Lq+0a+Lq3odT73gj/l//wBu/wDtwUUUV0H3oUUUUAfedFFFfzKfsoUUUUAFeEV7vXhFfZcI/wDL7/t3/wBuPAzz7Hz/AECiiivszwQooooA9Vooor6Y/l0KKKKACvi6vtGvi6t6HU+94I/5f/8Abv8A7cFFFFdB96FFFFAH6IUUUVseYFFFFABXxbX2lXxbX1XDP/L35fqeplv2vl+oUUUV9SeoFFFFAH0NRRRX4YffBRRRQAVv1gVv18zxF/y7+f6HxXGH/Ln/ALe/9tCiiivmj4oKKKKAOtooor9rNAooooAK+La+0q+La+q4Z/5e/L9T1Mt+18v1CiiivqT1AooooA+hqKKK/DD74KKKKACt+sCt+vmeIv8Al38/0PiuMP8Alz/29/7aFFFFfNHxQUUUUAdbRXgFFf0P/Y39/wDD/gn6R/qD/wBRH/kv/wBse/0V4BRR/Y39/wDD/gh/qD/1Ef8Akv8A9se/18W16nXiVY1sy/1et7vPz+fLbl+Tve5UeEfqf/L69/7ttv8At42qKxaKw/1+/wCof/yb/wC1K/sH/p5+H/BNqisWij/X7/qH/wDJv/tQ/sH/AKefh/wT6gor53or5A8//Wr/AKdf+Tf8A+iKK+d6KA/1q/6df+Tf8A+iK36+WK9gr5riL/l38/0PRy/Kf9cOb3/Zeyt05r81/ONrcvne56PRXnFFfNWPS/4hT/1F/wDkn/256PRXnFFFg/4hT/1F/wDkn/25Uooor+oj60KKKKACvEq9trxKvieMf+XP/b3/ALaefjvs/MKKKK+IOAKKKKANiiiivVPx8KKKKACvYK8fr2CvmuIf+Xfz/Q/WPC//AJiv+3P/AG8KKKK+aP1gKKKKAKlFFFf1EfHBRRRQAV4lXtteJV8Txj/y5/7e/wDbTz8d9n5hRRRXxBwBRRRQBsUUUV6p+PhRRRQAV7BXj9ewV81xD/y7+f6H6x4X/wDMV/25/wC3hRRRXzR+sBRRRQB//9k="}, {"name": "images.tar.gz/a/12.png", "expected": "a", "predicted": "b", "loss": 0.8619975, "remark": null, "hasBoxes": false, "confidence": 0.5776823, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDuKKKK+wPwUKKKKACvmGvp6vmGvjeLf+XP/b36H7l4Mf8AMb/3D/8Abwooor44/cgooooAvUUUV/RJ+ABRRRQAVq1lVq17+R/b+X6n1/Cn/L3/ALd/UKKKK94+wCiiigD3uiiivxw/jsKKKKACvmGvp6vmGvjeLf8Alz/29+h+5eDH/Mb/ANw//bwooor44/cgooooAvUUUV/RJ+ABRRRQAVq1lVq17+R/b+X6n1/Cn/L3/t39Qooor3j7AKKKKAPe6K83or+ev7f/AOnf4/8AAPw//iGf/UV/5J/9uekUV5vRR/b/AP07/H/gB/xDP/qK/wDJP/tz0ivmGvVq9Frixkf7Zt9jk+d7/d2P0XgHhz+wPrH7zn5+Xpa1ubzd73PmSivpuiuL/Vv/AKefh/wT9E9t5HzJRX03RR/q3/08/D/gh7byPnKin0V/Q/8Aq9/08/D/AIJ+Xf6uf9PPw/4Iyin0Uf6vf9PPw/4If6uf9PPw/wCCMrVrNrpa+b4hzv8A1S9n7ntfa368tuW3lK9+bytYuFX+wenPz/K1vv7mZRWnRXzf/EV/+oT/AMn/APtC/wDW3/pz/wCTf8AzKK06KP8AiK//AFCf+T//AGgf62/9Of8Ayb/gHQUUUV+bnrBRRRQAV6LXnVei17GU/b+X6nsZV9v5fqFFFFeweuFFFFAHzrRRRX9CnzQUUUUAFdLXNV0tfjPi7/zB/wDcT/2w+W4l/wCXXz/QKKKK/GD5YKKKKAOgooor2D9ICiiigAr0WvOq9Fr2Mp+38v1PYyr7fy/UKKKK9g9cKKKKAPnWiiiv6FPmgooooAK6Wuarpa/GfF3/AJg/+4n/ALYfLcS/8uvn+gUUUV+MHywUUUUAdNRRRXxx9uFFFFABUlR1JWVTofD8Z/8ALn/t7/20KKKKyPhwooooAp0UUV/VZ/aoUUUUAFe1V4rXtVfHcW/8uf8At79D+fPHb/mA/wC4v/uMKKKK+NP59CiiigDx2iiivgT+oAooooAKkqOpKyqdD4fjP/lz/wBvf+2hRRRWR8OFFFFAFOiiiv6rP7VCiiigAr2qvFa9qr47i3/lz/29+h/Pnjt/zAf9xf8A3GFFFFfGn8+hRRRQB47RXLUVv/qB/wBRH/kv/wBsf0h9f/u/idTRXLUUf6gf9RH/AJL/APbB9f8A7v4nU1JXJVdrhxvBHseX9/e/93/7Y+fz3D/2j7PXl5b+e9vTsdBRXP0Vw/6o/wDT7/yX/wC2PA/sH/p5+H/BOgorn6KP9Uf+n3/kv/2wf2D/ANPPw/4JqUVdor7/AP1z/wCnP/k3/wBqf0B/rf8A9Of/ACb/AO1KVFXaKP8AXP8A6c/+Tf8A2of63/8ATn/yb/7UpV7VXkVeQ1w43NP7Y5fc5OS/W97/ACXY+b4g4Y/4iD7P977D2F/s8/Nz284Wtyed79La/XdFfIlFcH1PzPm/+IBf9TD/AMpf/dD67or5Eoo+p+Yf8QC/6mH/AJS/+6HYUUUV+gHMFFFFABV2qVXa8jNfsfP9DCv0CiiivHOcKKKKAOhooor5M+sCiiigAryGvXq8hr1Mt+18v1Pu+Cf+X/8A27/7cFFFFeofdhRRRQB2FFFFfZn82BRRRQAVdqlV2vIzX7Hz/Qwr9AooorxznCiiigDoaKKK+TPrAooooAK8hr16vIa9TLftfL9T7vgn/l//ANu/+3BRRRXqH3YUUUUAf//Z"}, {"name": "images.tar.gz/a/34.png", "expected": "a", "predicted": "b", "loss": 0.8438295, "remark": null, "hasBoxes": false, "confidence": 0.5699396, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDyWiiivlztCiiigAr2+vEK9vr9H8Pv+Yj/ALc/9uPzHxG/5hv+3/8A20KKKK/Rz8yCiiigD4yooor58/ogKKKKACvoavnmvoavz7jv/lx/29/7afb8G/8AL7/t3/24KKKK/PT7cKKKKAOXooor1T8kCiiigAr2+vEK9vr9H8Pv+Yj/ALc/9uPzHxG/5hv+3/8A20KKKK/Rz8yCiiigD4yooor58/ogKKKKACvoavnmvoavz7jv/lx/29/7afb8G/8AL7/t3/24KKKK/PT7cKKKKAOXor7Corh/1g/6d/j/AMA/nX/Wr/p1/wCTf8A+PaK+wqKP9YP+nf4/8AP9av8Ap1/5N/wD49r2+vU67KvreFuOP7N9r+45ubl+1ba/919zzMxwn+tHLr7P2d/71+a3+G1uXz3PnqivoWivrP8AiKH/AFC/+T//AGh5n/EP/wDqI/8AJf8A7Y+eqK+haKP+Iof9Qv8A5P8A/aB/xD//AKiP/Jf/ALY/K2iuwor7i5+icpx9FdhRRcOU4+voavKa1a+O4swH1z2PvWtzdL72PpuHMb9T9p7t72622ueg0V59RXx39g/9PPw/4J9P/bn/AE7/AB/4B6DRXn1FH9g/9PPw/wCCH9uf9O/x/wCAfbdFFFflp/MwUUUUAFdlXG12Vell32vl+p9Pw3/y8+X6hRRRXpH04UUUUAfm7RRRX9HgFFFFABWrWVWrXz+e/wDLv5/oetlf2vl+oUUUV8+esFFFFAH23RRRX4YfgoUUUUAFdlXG12Vell32vl+p9Pw3/wAvPl+oUUUV6R9OFFFFAH5u0UUV/R4BRRRQAVq1lVq18/nv/Lv5/oetlf2vl+oUUUV8+esFFFFAH0LRRRX6GfYBRRRQAV8p19WV8p195wT/AMv/APt3/wBuPgOOf+XH/b3/ALaFFFFfeHwIUUUUAfX9FFFf5mH3IUUUUAFeX16hXl9evlX2/l+p9Xwz/wAvf+3f1CiiivXPqgooooA72iiiv6NPOCiiigAr5Tr6sr5Tr7zgn/l//wBu/wDtx8Bxz/y4/wC3v/bQooor7w+BCiiigD6/ooor/Mw+5CiiigAry+vUK8vr18q+38v1Pq+Gf+Xv/bv6hRRRXrn1QUUUUAd7RUFFf0v9W8z85/1w/wCnP/k3/wBqT0VBRR9W8w/1w/6c/wDk3/2pPXynX1LXhNenl2ef2Hzfu+fnt1ta1/J9zlxP/GSW/wCXfs/+3r833Wtbz3OQorr6K9P/AIiD/wBQ/wD5P/8AanN/qf8A9Pv/ACX/AO2OQorr6KP+Ig/9Q/8A5P8A/ah/qf8A9Pv/ACX/AO2PpCivnKivwj/iC3/Ub/5T/wDtz5v/AFl/6dfj/wAA+jaK+cqKP+ILf9Rv/lP/AO3D/WX/AKdfj/wD6Nry+uCr64rixfht/Y9v9p5+f+5a1v8At59zpw/iH/ZF/wDZ+bm/v2tb/t19zwSive6K4/8AVb/p7/5L/wAE6f8AiMP/AFB/+VP/ALQ8Eor3uij/AFW/6e/+S/8ABD/iMP8A1B/+VP8A7Q86ooor91PPCiiigArwmvdq8JryM0+x8/0Pq+GP+Xv/AG7+oUUUV5J9WFFFFAD6KKK/RT+fgooooAK+uK+R6+uK+P4s/wCXX/b36Hj5t9j5/oFFFFfHnjhRRRQB51RRRX6QfrYUUUUAFeE17tXhNeRmn2Pn+h9Xwx/y9/7d/UKKKK8k+rCiiigB9FFFfop/PwUUUUAFfXFfI9fXFfH8Wf8ALr/t79Dx82+x8/0CiiivjzxwooooA//Z"}, {"name": "images.tar.gz/a/26.png", "expected": "a", "predicted": "b", "loss": 0.7848163, "remark": null, "hasBoxes": false, "confidence": 0.5437965, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDnaKKK++P2UKKKKACrFV6sV8/n3/Lv5/odeF6hRRRXzx1hRRRQB6xRRRX6ifnwUUUUAFdxXD13FfnnHv8AzD/9vf8Atp8nxR/y6/7e/QKKKK/PD5MKKKKAPmeiiiv3Y/oMKKKKACrFV6sV8/n3/Lv5/odeF6hRRRXzx1hRRRQB6xRRRX6ifnwUUUUAFdxXD13FfnnHv/MP/wBvf+2nyfFH/Lr/ALe/QKKKK/PD5MKKKKAPmeit2ivf/wCIn/8AUL/5P/8AaH6V/rn/ANOf/Jv/ALUwqK3aKP8AiJ//AFC/+T//AGgf65/9Of8Ayb/7UwqsVq12Vd+C4k/1h5v3XJyW681+b5K1rHmZj4n/ANlcv+y83Nf7drWt/cfc84or0eiu/wBh5nmf8Rq/6gv/ACp/9zPOKK9Hoo9h5h/xGr/qC/8AKn/3M0aK8nor9f8A7L/vfh/wTf8A1p/6df8Ak3/APWKK8noo/sv+9+H/AAQ/1p/6df8Ak3/APWK7ivm+qdflfiZS+qfVdb35/LbkOrDYf/WW+vs/Z/8Ab1+b7rWt57n05RXzHRX5Z9a8jq/1G/6f/wDkv/2x9OUV8x0UfWvIP9Rv+n//AJL/APbHQ0UUV8kfIhRRRQAV2VcbXZV99wN/y/8A+3f/AG4+O4s/5c/9vfoFFFFffnx4UUUUAecUUUV+2n6cFFFFABVOrlU6/G/Fv/mE/wC4n/th+gcC/wDL/wD7d/8Abgooor8bP0AKKKKAOhooor50/EgooooAK7KuNrsq++4G/wCX/wD27/7cfHcWf8uf+3v0Ciiivvz48KKKKAPOKKKK/bT9OCiiigAqnVyqdfjfi3/zCf8AcT/2w/QOBf8Al/8A9u/+3BRRRX42foAUUUUAUqKKK/sY+jCiiigAriK7euIrtwfU+O4s/wCXP/b36BRRRXafHhRRRQB9X0UUV+UH5QFFFFABXzpX0XXzpXq5Z9r5fqffcD/8v/8At3/24KKKK9U+9CiiigDTooor0z70KKKKACuIrt64iu3B9T47iz/lz/29+gUUUV2nx4UUUUAfV9FFFflB+UBRRRQAV86V9F186V6uWfa+X6n33A//AC//AO3f/bgooor1T70KKKKANOisWivhP+Ij/wDUN/5P/wDal/66/wDTj/yb/wC1NqisWij/AIiP/wBQ3/k//wBqH+uv/Tj/AMm/+1NquIrdroqwreLH1K3+yXv/AH7bf9uPuVGv/rH09n7P/t6/N91rWOAorv6Kx/4jV/1Bf+VP/uZf+q//AE9/8l/4JwFFd/RR/wARq/6gv/Kn/wBzD/Vf/p7/AOS/8E9woryyivvv7C/6efh/wT+cvrPkep0V5ZRR/YX/AE8/D/gh9Z8j1OvnSu4rUrzMxr/2Jy6c/Pfyta3r3P0XgCftfrHS3L/7ceZ0V6ZRXm/61/8ATr/yb/gH6L7PzPM6K9Moo/1r/wCnX/k3/AD2fmeWUUUV+SHwQUUUUAFdFXO10VeNm/2Pn+h9twd/y+/7d/8AbgooorxT7YKKKKAN2iiiv7TP47CiiigArUrLrUr4XjX/AJcf9vf+2n6b4c/8xP8A25/7cFFFFfCH6aFFFFAHllFFFfKH56FFFFABXRVztdFXjZv9j5/ofbcHf8vv+3f/AG4KKKK8U+2CiiigDdooor+0z+OwooooAK1Ky61K+F41/wCXH/b3/tp+m+HP/MT/ANuf+3BRRRXwh+mhRRRQB//Z"}, {"name": "images.tar.gz/a/4.png", "expected": "a", "predicted": "b", "loss": 0.7512909, "remark": null, "hasBoxes": false, "confidence": 0.5282429, "text": null, "picture": "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCACgAKADASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDymiiiv6dNQooooAK+06+LK+06/mH6R/8AzLf+43/uI4Mb9n5hRRRX8xHCFFFFAGZRRRX9In5oFFFFABXj9ewV4/X2HCf/AC9/7d/UiYUUUV9gZhRRRQB4/RRRX6Uft4UUUUAFfadfFlfadfzD9I//AJlv/cb/ANxHBjfs/MKKKK/mI4QooooAzKKKK/pE/NAooooAK8fr2CvH6+w4T/5e/wDbv6kTCiiivsDMKKKKAPH6K9ror6P/AFj/AOnf4/8AAP6Q/sH/AKefh/wTxSiva6KP9Y/+nf4/8AP7B/6efh/wTxSvtOvF666vxbxfwX+sn1P3vZ+z9p/evzcnpa1vPc+b4hwn1D2evNzX8trevc7qiuFor8W/1D/6iP8AyX/7Y+b+s+R3VFcLRR/qH/1Ef+S//bB9Z8jp6K3qK+x/tz+5+P8AwDw/9Xf+nn4f8EwaK3qKP7c/ufj/AMAP9Xf+nn4f8Ewa8fr36uBr7vgnMfrHt/dtbl6/4vI+a4ih/Y/s/tc1/K1revc8/or0Civu/b+R8z/bn/Tv8f8AgHn9FegUUe38g/tz/p3+P/AOKooorU/tEKKKKACuurka66viuMP+XP8A29/7afC8a/8ALj/t7/20KKKK+KPhAooooA9Fooor489UKKKKACuBrvq4Gv0fw/8A+Yj/ALd/9uPzfxB/5h/+3/8A20KKKK/Rj83CiiigDiqKKK7T+8AooooAK66uRrrq+K4w/wCXP/b3/tp8Lxr/AMuP+3v/AG0KKKK+KPhAooooA9Fooor489UKKKKACuBrvq4Gv0fw/wD+Yj/t3/24/N/EH/mH/wC3/wD20KKKK/Rj83CiiigDzeiiivyI/UwooooAK66uRrrq9PLvtfL9T9e8Kv8AmL/7c/8Abwooor0j9dCiiigDwqiiiv0o0CiiigAry6vUa8urGr0PgeOP+XH/AG9/7aFFFFZHwIUUUUAfTFFFFfjZ+eBRRRQAV11cjXXV6eXfa+X6n694Vf8AMX/25/7eFFFFekfroUUUUAeFUUUV+lGgUUUUAFeXV6jXl1Y1eh8Dxx/y4/7e/wDbQooorI+BCiiigD6Yor2Civwv6/8A3fx/4B1/8Q5/6if/ACT/AO2PH6K9goo+v/3fx/4Af8Q5/wCon/yT/wC2PH666uyr4rr2MpxPtOfTt+p9zwXw1/Y3t/3vPz8vS1rc3m+59RUV8u0V7PtD7n2fmfUVFfLtFHtA9n5nW0VtUV+mXPlv9ZP+nX4/8AxaK2qKLh/rJ/06/H/gGLXl1e102vHzbMvqXJ7t73622t5PufOcQYz+0vZ+7y8t/Pe3p2PFqK9porx/9Y/+nf4/8A+c+p/3jxaivaaKP9Y/+nf4/wDAD6n/AHj6Pooor8hP0oKKKKACviuvtSviuvfyP/l58v1PVyz7Xy/UKKKK989UKKKKAPR6KKK/Tz8pCiiigAptOptfKcTf8uv+3v0Oev0CiiivlTnCiiigD6Pooor4c+8CiiigAr4rr7Ur4rr38j/5efL9T1cs+18v1CiiivfPVCiiigD0eiiiv08/KQooooAKbTqbXynE3/Lr/t79Dnr9Aooor5U5wooooA//2Q=="}], "hasPredictions": true}
\.


--
-- Data for Name: answers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.answers (id, job_key, "time", attempt, step, prompts, answers) FROM stdin;
\.


--
-- Data for Name: attempts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.attempts (id, job_key, number, plan, gpus, pods, nodes, pool, deadline, points, waiting_reason, waiting_since, reason, message, created_at, traceback, cause_time, first_step, last_step, saved_step, facts, first_seen_at, began_at, ended_at, removed_at, closed_at, is_listed, needs_sweep, stacks_request, stacks_wanted_until, stored_steps, memory_step, point_step) FROM stdin;
g5qx4rh5nd-1	1	1	{"version": 1, "attemptId": "g5qx4rh5nd-1", "jobId": "g5qx4rh5nd", "number": 1, "spec": {"name": "text", "command": null, "task": "language", "model": {"name": "hf", "args": {}, "pretrained": "s3://release-0.2.0/text/model", "revision": null, "trustRemoteCode": false}, "lora": {"rank": 2, "alpha": 4.0, "targets": [], "dropout": 0.0}, "dataset": {"uri": "s3://release-0.2.0/text/chats", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "columns": {"text": null, "messages": null, "prompt": null, "completion": null}, "holdOut": 0.1, "maxTokens": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "metric": "val/loss", "mode": "min"}, "evaluate": {"every": 100000, "answers": 3, "answerTokens": 128}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.0, "nesterov": false, "clipNorm": 1.0}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "seed": 0, "precision": "auto", "compile": false, "recompute": "auto", "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 1, "gpusPerNode": 0}, "project": {"gpus": null, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "default"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/kinds/projects/default/jobs/g5qx4rh5nd/attempt-1", "indexStorage": "s3://release-0.2.0/kinds/projects/default/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": null, "initFrom": null, "rungs": [], "stopAt": null}	0	1	[]	\N	\N	46	Preparing	2027-01-02 10:27:54.001475+00	Suspended	Suspended by admin. To go on: oarlock resume g5qx4rh5nd	2027-01-02 10:27:53.786145+00	\N	2027-01-02 10:28:00.708436+00	0	218	218	{"stepsPerEpoch": 4, "weightBytes": 1024, "flopsPerToken": 8887.25529953917, "peakFlops": null, "answersEnd": true, "cache": null, "decodeSize": null, "chance": {}, "hasOwnOptimizer": false, "taskDefaults": {"optimizer.lr": 0.001}, "script": {"dataBytes": 0, "dataFolder": "", "notFinite": [], "silentSeconds": 0.0, "silentAt": "", "withheld": [], "areRanksApart": false, "savedAt": null}, "scored": null}	2027-01-02 10:27:53.880679+00	2027-01-02 10:27:59.287863+00	2027-01-02 10:28:00.708527+00	2027-01-02 10:28:01.589128+00	2027-01-02 10:28:01.671371+00	t	f	0	\N	[]	\N	133
chbgdwqqq7-1	3	1	{"version": 1, "attemptId": "chbgdwqqq7-1", "jobId": "chbgdwqqq7", "number": 1, "spec": {"name": "script", "command": ["python", "train.py"], "launch": "perRank", "dataset": null, "initFrom": null, "code": "sha256:d4876c600def6c8aee1317fdce36010248ba525dc8d4c76c5655f6dd91d4c164", "image": null, "env": {}, "secrets": {}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "checkpoint": {"every": "10s", "keepLast": 3, "settle": "5s"}, "maxRestarts": 3, "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "preemptible": false, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 1, "gpusPerNode": 0}, "project": {"gpus": null, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "default"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/kinds/projects/default/jobs/chbgdwqqq7/attempt-1", "indexStorage": "s3://release-0.2.0/kinds/projects/default/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": "s3://release-0.2.0/kinds/projects/default/code/d4876c600def6c8aee1317fdce36010248ba525dc8d4c76c5655f6dd91d4c164.tar.gz", "initFrom": null, "rungs": [], "stopAt": null}	0	1	[]	\N	\N	1	Preparing	2027-01-02 10:28:08.621694+00	Suspended	Suspended by admin. To go on: oarlock resume chbgdwqqq7	2027-01-02 10:28:08.386132+00	\N	2027-01-02 10:28:10.117596+00	0	1	1	\N	2027-01-02 10:28:08.473036+00	2027-01-02 10:28:09.237652+00	2027-01-02 10:28:10.117652+00	2027-01-02 10:28:16.234861+00	2027-01-02 10:28:16.279776+00	t	f	0	\N	[]	\N	\N
g3qrmwzxp2-1	2	1	{"version": 1, "attemptId": "g3qrmwzxp2-1", "jobId": "g3qrmwzxp2", "number": 1, "spec": {"name": "sharded", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": 2, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": true, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "mode": "max"}, "evaluate": {"every": 100000}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 2, "gpusPerNode": 0}, "project": {"gpus": null, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "default"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/kinds/projects/default/jobs/g3qrmwzxp2/attempt-1", "indexStorage": "s3://release-0.2.0/kinds/projects/default/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": null, "initFrom": null, "rungs": [], "stopAt": null}	0	1	[]	\N	\N	15	Preparing	2027-01-02 10:28:02.010294+00	Suspended	Suspended by admin. To go on: oarlock resume g3qrmwzxp2	2027-01-02 10:28:01.838195+00	\N	2027-01-02 10:28:06.729801+00	0	85	85	{"stepsPerEpoch": 5, "weightBytes": 824, "flopsPerToken": null, "peakFlops": null, "answersEnd": true, "cache": {"room": 21474836480, "stored": 5517, "decoded": 190623, "isResident": true}, "decodeSize": null, "chance": {"train": {"metric": "accuracy", "accuracy": 0.5135135135135135, "loss": 0.6927819059876479}, "val": {"metric": "accuracy", "accuracy": 0.6666666666666666, "loss": 0.6365141682948128}}, "hasOwnOptimizer": false, "taskDefaults": {"checkpoint.metric": "val/accuracy"}, "script": {"dataBytes": 0, "dataFolder": "", "notFinite": [], "silentSeconds": 0.0, "silentAt": "", "withheld": [], "areRanksApart": false, "savedAt": null}, "scored": null}	2027-01-02 10:28:01.928195+00	2027-01-02 10:28:05.254087+00	2027-01-02 10:28:06.729845+00	2027-01-02 10:28:07.816991+00	2027-01-02 10:28:07.897089+00	t	f	0	\N	[]	\N	52
r6z9cq3tpk-1	5	1	{"version": 1, "attemptId": "r6z9cq3tpk-1", "jobId": "r6z9cq3tpk", "number": 1, "spec": {"name": "sweep-1", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "mode": "max"}, "evaluate": {"every": 100000}, "epochs": null, "steps": 300, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.0003, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {"oarlock.dev/sweep": "sweep-qczwn7mhrg"}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 1, "gpusPerNode": 0}, "project": {"gpus": null, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "default"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/kinds/projects/default/jobs/r6z9cq3tpk/attempt-1", "indexStorage": "s3://release-0.2.0/kinds/projects/default/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": null, "initFrom": null, "rungs": [0.3], "stopAt": 0.3}	0	1	[]	\N	\N	273	Preparing	2027-01-02 10:28:43.733464+00	ReachedRung	Paused at step 90 of 300, with val/accuracy 66.67%. It goes on if its sweep promotes it.	2027-01-02 10:28:43.482905+00	\N	\N	0	90	90	{"stepsPerEpoch": 5, "weightBytes": 824, "flopsPerToken": null, "peakFlops": null, "answersEnd": true, "cache": {"room": 21474836480, "stored": 5517, "decoded": 190623, "isResident": true}, "decodeSize": null, "chance": {"train": {"metric": "accuracy", "accuracy": 0.5135135135135135, "loss": 0.6927819059876479}, "val": {"metric": "accuracy", "accuracy": 0.6666666666666666, "loss": 0.6365141682948128}}, "hasOwnOptimizer": false, "taskDefaults": {"checkpoint.metric": "val/accuracy"}, "script": {"dataBytes": 0, "dataFolder": "", "notFinite": [], "silentSeconds": 0.0, "silentAt": "", "withheld": [], "areRanksApart": false, "savedAt": null}, "scored": null}	2027-01-02 10:28:43.568009+00	2027-01-02 10:28:46.362538+00	2027-01-02 10:28:47.139974+00	2027-01-02 10:28:47.338527+00	2027-01-02 10:28:47.37935+00	t	f	0	\N	[]	\N	\N
dzw678jjdd-1	4	1	{"version": 1, "attemptId": "dzw678jjdd-1", "jobId": "dzw678jjdd", "number": 1, "spec": {"name": "crashed", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "mode": "max"}, "evaluate": {"every": 100000}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 0, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 1, "gpusPerNode": 0}, "project": {"gpus": null, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "default"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/kinds/projects/default/jobs/dzw678jjdd/attempt-1", "indexStorage": "s3://release-0.2.0/kinds/projects/default/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": null, "initFrom": null, "rungs": [], "stopAt": null}	0	1	[]	\N	\N	1959	Preparing	2027-01-02 10:28:16.655266+00	Crashed	Rank 0 was ended by signal 9 (Killed). See the job's logs.	2027-01-02 10:28:16.445169+00	\N	2027-01-02 10:28:41.330024+00	0	13040	\N	{"stepsPerEpoch": 5, "weightBytes": 824, "flopsPerToken": null, "peakFlops": null, "answersEnd": true, "cache": {"room": 21474836480, "stored": 5517, "decoded": 190623, "isResident": true}, "decodeSize": null, "chance": {"train": {"metric": "accuracy", "accuracy": 0.5135135135135135, "loss": 0.6927819059876479}, "val": {"metric": "accuracy", "accuracy": 0.6666666666666666, "loss": 0.6365141682948128}}, "hasOwnOptimizer": false, "taskDefaults": {"checkpoint.metric": "val/accuracy"}, "script": {"dataBytes": 0, "dataFolder": "", "notFinite": [], "silentSeconds": 0.0, "silentAt": "", "withheld": [], "areRanksApart": false, "savedAt": null}, "scored": null}	2027-01-02 10:28:16.54938+00	2027-01-02 10:28:20.240387+00	2027-01-02 10:28:41.39973+00	2027-01-02 10:28:41.927986+00	2027-01-02 10:28:41.984288+00	t	f	0	\N	[6321, 13025]	\N	13025
w9zr69d49f-1	7	1	{"version": 1, "attemptId": "w9zr69d49f-1", "jobId": "w9zr69d49f", "number": 1, "spec": {"name": "sharded-evaluation", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "labelFile": null, "columns": {"image": null, "label": null}, "maxUnreadable": 0.05}, "initFrom": {"job": "g3qrmwzxp2", "checkpoint": 85, "uri": null}, "evaluateOnly": true, "code": null, "image": null, "env": {}, "secrets": {}, "gpus": 0, "ranks": 2, "nodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "shard": true, "checkpoint": {}, "evaluate": {}, "batchSize": 8, "microBatchSize": null, "seed": 0, "precision": "auto", "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}, "placement": {"nodes": 1, "ranksPerNode": 2, "gpusPerNode": 0}, "project": {"gpus": null, "maxPriority": null, "namespace": null, "serviceAccount": null, "storage": null, "storageSecret": null, "datasets": null, "claims": [], "secrets": [], "pullSecrets": [], "name": "default"}, "getsKeys": false, "nodes": [], "pool": null, "cacheBytes": null, "storage": "s3://release-0.2.0/kinds/projects/default/jobs/w9zr69d49f/attempt-1", "indexStorage": "s3://release-0.2.0/kinds/projects/default/indexes", "pin": null, "resumeFrom": [], "takesMemoryPoints": true, "lastSnapshot": 0, "earlierStorage": [], "isCopy": false, "code": null, "initFrom": "s3://release-0.2.0/kinds/projects/default/jobs/g3qrmwzxp2/attempt-1/checkpoints/step-000000085", "rungs": [], "stopAt": null}	0	1	[]	\N	\N	6	Preparing	2027-01-02 10:28:47.746109+00	\N	\N	2027-01-02 10:28:47.537984+00	\N	\N	0	5	\N	{"stepsPerEpoch": 0, "weightBytes": 0, "flopsPerToken": null, "peakFlops": null, "answersEnd": true, "cache": {"room": 21474836480, "stored": 5517, "decoded": 190623, "isResident": false}, "decodeSize": null, "chance": {"train": {"metric": "accuracy", "accuracy": 0.5, "loss": 0.6931471805599453}, "val": {"metric": "accuracy", "accuracy": 0.5, "loss": 0.6931471805599453}}, "hasOwnOptimizer": false, "taskDefaults": {}, "script": {"dataBytes": 0, "dataFolder": "", "notFinite": [], "silentSeconds": 0.0, "silentAt": "", "withheld": [], "areRanksApart": false, "savedAt": null}, "scored": "40 samples of the whole dataset"}	2027-01-02 10:28:47.616569+00	2027-01-02 10:28:50.819643+00	2027-01-02 10:28:51.366046+00	2027-01-02 10:28:51.554309+00	2027-01-02 10:28:51.601649+00	t	f	0	\N	[]	\N	\N
\.


--
-- Data for Name: audit; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.audit (id, "time", "user", action, project, subject, detail) FROM stdin;
1	2027-01-02 10:27:53.743752+00	admin	job.submit	default	g5qx4rh5nd	text
2	2027-01-02 10:28:00.706387+00	admin	job.suspend	default	g5qx4rh5nd	
3	2027-01-02 10:28:01.811705+00	admin	job.submit	default	g3qrmwzxp2	sharded
4	2027-01-02 10:28:06.727542+00	admin	job.suspend	default	g3qrmwzxp2	
5	2027-01-02 10:28:08.350401+00	admin	job.submit	default	chbgdwqqq7	script
6	2027-01-02 10:28:10.112713+00	admin	job.suspend	default	chbgdwqqq7	
7	2027-01-02 10:28:16.410048+00	admin	job.submit	default	dzw678jjdd	crashed
8	2027-01-02 10:28:43.37855+00	admin	sweep.submit	default	sweep-qczwn7mhrg	sweep, 3 trials
9	2027-01-02 10:28:43.429195+00	admin	job.submit	default	r6z9cq3tpk	sweep-1
10	2027-01-02 10:28:47.439388+00	admin	job.submit	default	mjttzf8wh5	sweep-2
11	2027-01-02 10:28:47.453395+00	admin	sweep.suspend	default	sweep-qczwn7mhrg	
12	2027-01-02 10:28:47.511565+00	admin	job.submit	default	w9zr69d49f	sharded-evaluation
\.


--
-- Data for Name: checkpoints; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.checkpoints (attempt, step, uri, size, is_final, is_finite, is_dropped, needs_erasing, id, job_key, "time", is_set_aside, is_only_best, ending) FROM stdin;
1	218	s3://release-0.2.0/kinds/projects/default/jobs/g5qx4rh5nd/attempt-1/checkpoints/step-000000218	22648	f	t	f	f	1	1	2027-01-02 10:28:00.855991+00	f	f	\N
1	85	s3://release-0.2.0/kinds/projects/default/jobs/g3qrmwzxp2/attempt-1/checkpoints/step-000000085	36046	f	t	f	f	2	2	2027-01-02 10:28:06.928895+00	f	f	\N
1	1	s3://release-0.2.0/kinds/projects/default/jobs/chbgdwqqq7/attempt-1/checkpoints/step-000000001	32	f	t	f	f	3	3	2027-01-02 10:28:14.953675+00	f	f	\N
1	90	s3://release-0.2.0/kinds/projects/default/jobs/r6z9cq3tpk/attempt-1/checkpoints/step-000000090	19232	f	t	f	f	4	5	2027-01-02 10:28:46.531439+00	f	f	rung
\.


--
-- Data for Name: cluster; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.cluster (id, capacity, seen_at) FROM stdin;
1	{"nodes": [{"name": "local", "gpus": 0, "taken": 0, "unhealthy": 0, "allocatable": {"cpuMillis": null, "memoryBytes": null, "diskBytes": null}, "requested": {"cpuMillis": null, "memoryBytes": null, "diskBytes": null}, "isReady": true, "isDown": false, "labels": {}, "taints": [], "gpuTaints": []}], "cpuNodes": [], "pools": [], "podRules": null, "maxAttempts": 4, "isLocal": true}	2027-01-02 10:28:51.649406+00
\.


--
-- Data for Name: endings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.endings (id, job, told, tries, due_at) FROM stdin;
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (attempt, reason, message, id, job_key, "time") FROM stdin;
\N	Submitted	Submitted by admin.	1	1	2027-01-02 10:27:53.739485+00
1	Launching	Launching 1 rank in 1 pod, on the CPU.	2	1	2027-01-02 10:27:53.782481+00
1	Preparing	The pods are getting the code and the data ready.	3	1	2027-01-02 10:27:54.001351+00
1	Running	Training for 1,000,000 steps.	4	1	2027-01-02 10:27:59.611457+00
1	Suspended	Suspended by admin. To go on: oarlock resume g5qx4rh5nd	5	1	2027-01-02 10:28:00.715713+00
\N	Submitted	Submitted by admin.	6	2	2027-01-02 10:28:01.810945+00
1	Launching	Launching 2 ranks in 1 pod, on the CPU.	7	2	2027-01-02 10:28:01.834917+00
1	Preparing	The pods are getting the code and the data ready.	8	2	2027-01-02 10:28:02.010206+00
1	Running	Training for 1,000,000 steps.	9	2	2027-01-02 10:28:05.627536+00
1	Suspended	Suspended by admin. To go on: oarlock resume g3qrmwzxp2	10	2	2027-01-02 10:28:06.731595+00
\N	Submitted	Submitted by admin.	11	3	2027-01-02 10:28:08.349457+00
1	Launching	Launching 1 rank in 1 pod, on the CPU.	12	3	2027-01-02 10:28:08.384531+00
1	Preparing	The pods are getting the code and the data ready.	13	3	2027-01-02 10:28:08.621624+00
1	Running	The script has started.	14	3	2027-01-02 10:28:10.042848+00
1	Suspended	Suspended by admin. To go on: oarlock resume chbgdwqqq7	15	3	2027-01-02 10:28:10.122871+00
\N	Submitted	Submitted by admin.	16	4	2027-01-02 10:28:16.409148+00
1	Launching	Launching 1 rank in 1 pod, on the CPU.	17	4	2027-01-02 10:28:16.442669+00
1	Preparing	The pods are getting the code and the data ready.	18	4	2027-01-02 10:28:16.655193+00
1	Running	Training for 1,000,000 steps.	19	4	2027-01-02 10:28:20.405962+00
1	DecodeBound	31% of each step is a wait for data, and the loaders spend 100% of their time decoding and augmenting. Later epochs take the decoded images from the cache. A larger `resources.cpu` would speed up this one.	20	4	2027-01-02 10:28:31.687657+00
1	Crashed	Rank 0 was ended by signal 9 (Killed). See the job's logs.	21	4	2027-01-02 10:28:41.981324+00
\N	Submitted	Submitted by admin.	22	5	2027-01-02 10:28:43.428312+00
1	Launching	Launching 1 rank in 1 pod, on the CPU.	23	5	2027-01-02 10:28:43.4815+00
1	Preparing	The pods are getting the code and the data ready.	24	5	2027-01-02 10:28:43.733391+00
1	Running	Training for 300 steps.	25	5	2027-01-02 10:28:46.617288+00
1	ReachedRung	Paused at step 90 of 300, with val/accuracy 66.67%. It goes on if its sweep promotes it.	26	5	2027-01-02 10:28:47.379273+00
\N	Submitted	Submitted by admin.	27	6	2027-01-02 10:28:47.438548+00
\N	Suspended	Suspended with its sweep. To go on: oarlock resume sweep-qczwn7mhrg	28	6	2027-01-02 10:28:47.45668+00
\N	Submitted	Submitted by admin.	29	7	2027-01-02 10:28:47.51091+00
1	Launching	Launching 2 ranks in 1 pod, on the CPU.	30	7	2027-01-02 10:28:47.535955+00
1	Preparing	The pods are getting the code and the data ready.	31	7	2027-01-02 10:28:47.746025+00
1	Running	Scoring step 85 of job g3qrmwzxp2.	32	7	2027-01-02 10:28:50.92343+00
1	Succeeded	Scored 40 samples of the whole dataset.	33	7	2027-01-02 10:28:51.598245+00
\.


--
-- Data for Name: identities; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.identities ("user", issuer, subject, groups, roles, is_admin, refresh_token, version, confirmed_at, check_at, valid_until, refusal) FROM stdin;
\.


--
-- Data for Name: invitations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.invitations (hash, "user", expires_at) FROM stdin;
\.


--
-- Data for Name: items; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.items (project, key, version, used_at, transferred_at, is_pushed, is_removed, removing_until) FROM stdin;
			2027-01-02 10:27:51.34476+00	\N	f	f	\N
default	indexes of s3://release-0.2.0/text/chats	e76e42f01d056794	2027-01-02 10:27:53.72699+00	\N	f	f	\N
default	code/d4876c600def6c8aee1317fdce36010248ba525dc8d4c76c5655f6dd91d4c164.tar.gz	4c22b13366c45daf	2027-01-02 10:28:08.345172+00	2027-01-02 10:28:08.322279+00	f	f	\N
default	indexes of s3://release-0.2.0/images.tar.gz	a5613e48c97501ae	2027-01-02 10:28:47.506062+00	\N	f	f	\N
default	jobs/g3qrmwzxp2	942d34dccb61b27a	2027-01-02 10:28:47.507243+00	\N	f	f	\N
default	jobs/g5qx4rh5nd/step-218	b37628cab5b9bf0e	\N	2027-01-02 10:28:51.755304+00	f	f	\N
default	jobs/g3qrmwzxp2/step-85	3e87a7440beeeb0a	2027-01-02 10:28:47.508011+00	2027-01-02 10:28:51.831772+00	f	f	\N
default	jobs/chbgdwqqq7/step-1	0e3023dd032c3e15	\N	2027-01-02 10:28:51.891133+00	f	f	\N
default	jobs/r6z9cq3tpk/step-90	a0c10305a56626ae	\N	2027-01-02 10:28:51.956362+00	f	f	\N
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.jobs (key, id, name, project, owner, idempotency_key, spec, submitted_digest, demand, passed_at, run_seconds, log_bytes, dataset_pin, source_uri, held_uri, phase, reason, message, step, total_steps, samples_per_second, eta_seconds, latest_metrics, unfolded_points, folded_id, leakage, findings, reviewed_at, failures, setbacks, resume_limit, restart_at, created_at, ended_at, deleted_at, purge, furthest_point_step, tokens_per_second, peak_flops_share, rungs, rung_scores, stop_at, rerun_of, sweep_id, trial, inherited_storage, finished_seconds) FROM stdin;
1	g5qx4rh5nd	text	default	admin	ef45c36772074e2ba0e8f62491daae89	{"name": "text", "command": null, "task": "language", "model": {"name": "hf", "args": {}, "pretrained": "s3://release-0.2.0/text/model", "revision": null, "trustRemoteCode": false}, "lora": {"rank": 2, "alpha": 4.0, "targets": [], "dropout": 0.0}, "dataset": {"uri": "s3://release-0.2.0/text/chats", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "columns": {"text": null, "messages": null, "prompt": null, "completion": null}, "holdOut": 0.1, "maxTokens": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "metric": "val/loss", "mode": "min"}, "evaluate": {"every": 100000, "answers": 3, "answerTokens": 128}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.0, "nesterov": false, "clipNorm": 1.0}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "seed": 0, "precision": "auto", "compile": false, "recompute": "auto", "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}	92be782b5138150dc8668b07d7aab6f0f7ec7291e30bb06a584953052053ccb0	{"ranks": 1, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}	\N	0	3509	{"fingerprint": "f2afdf10bdc17a546aca1d208d751366", "asOf": null, "profile": null, "heritage": {"preprocessing": null, "alphabet": [], "rescalesInput": false}, "modelRevision": "c6d87e4b03cb978505730cf6a5e62fc0"}	\N	\N	Suspended	Suspended	Suspended by admin. To go on: oarlock resume g5qx4rh5nd	218	1000000	1124.1688899826443	\N	{"train/loss": [200, 5.847960772847021], "train/token_accuracy": [200, 0.10883720930232559], "train/lr": [200, 0.001], "train/perplexity": [200, 346.5270121890556], "speed/tokens_per_second": [218, 38138.58985871738]}	46	0	\N	[]	2027-01-02 10:28:01.647282+00	0	0	\N	\N	2027-01-02 10:27:53.731172+00	2027-01-02 10:28:01.671362+00	\N	f	0	38138.58985871738	\N	[]	[]	\N	\N	\N	\N	[]	0
2	g3qrmwzxp2	sharded	default	admin	275bb75cf2a04687bb51a7754fb64b76	{"name": "sharded", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": 2, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": true, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "metric": "val/accuracy", "mode": "max"}, "evaluate": {"every": 100000}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}	f929cc6543924163d0b11d338bc34be9f86112d9fda3a8a38cb5e85ea8c86afd	{"ranks": 2, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}	\N	0	2915	{"fingerprint": "2cc8548bfbffbe3748366cbe0d5a1eb0", "asOf": null, "profile": {"height": 4, "width": 4, "isUniform": true, "mean": [0.504, 0.4965, 0.4966], "std": [0.2918, 0.287, 0.2946], "storedBytes": 119, "decodedBytes": 48, "aspect": 1.0, "widestAspect": 1.0, "pixelRange": "type"}, "heritage": {"preprocessing": null, "alphabet": [], "rescalesInput": false}, "modelRevision": null}	\N	\N	Suspended	Suspended	Suspended by admin. To go on: oarlock resume g3qrmwzxp2	85	1000000	389.33340316602704	\N	{"train/loss": [80, 0.6641274670491347], "train/accuracy": [80, 0.5202702702702703], "train/lr": [80, 0.001]}	15	0	\N	[]	2027-01-02 10:28:07.890342+00	0	0	\N	\N	2027-01-02 10:28:01.808707+00	2027-01-02 10:28:07.897084+00	\N	f	0	\N	\N	[]	[]	\N	\N	\N	\N	[]	0
3	chbgdwqqq7	script	default	admin	d7518e84133d4bf49d26bcec7076c742	{"name": "script", "command": ["python", "train.py"], "launch": "perRank", "dataset": null, "initFrom": null, "code": "sha256:d4876c600def6c8aee1317fdce36010248ba525dc8d4c76c5655f6dd91d4c164", "image": null, "env": {}, "secrets": {}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "checkpoint": {"every": "10s", "keepLast": 3, "settle": "5s"}, "maxRestarts": 3, "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "preemptible": false, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}	6b85368746f12e560fc879c6a2e763f9a70425ee61d23329dbef76cb244fff67	{"ranks": 1, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": false, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}	\N	0	433	\N	\N	\N	Suspended	Suspended	Suspended by admin. To go on: oarlock resume chbgdwqqq7	1	\N	\N	\N	{"val/loss": [1, 0.5]}	1	0	\N	[]	2027-01-02 10:28:16.274622+00	0	0	\N	\N	2027-01-02 10:28:08.347002+00	2027-01-02 10:28:16.279771+00	\N	f	0	\N	\N	[]	[]	\N	\N	\N	\N	[]	0
5	r6z9cq3tpk	sweep-1	default	admin	\N	{"name": "sweep-1", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "metric": "val/accuracy", "mode": "max"}, "evaluate": {"every": 100000}, "epochs": null, "steps": 300, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.0003, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {"oarlock.dev/sweep": "sweep-qczwn7mhrg"}, "nodeSelector": {}, "tolerations": []}		{"ranks": 1, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}	\N	0.777436	2309	{"fingerprint": "2cc8548bfbffbe3748366cbe0d5a1eb0", "asOf": null, "profile": {"height": 4, "width": 4, "isUniform": true, "mean": [0.504, 0.4965, 0.4966], "std": [0.2918, 0.287, 0.2946], "storedBytes": 119, "decodedBytes": 48, "aspect": 1.0, "widestAspect": 1.0, "pixelRange": "type"}, "heritage": {"preprocessing": null, "alphabet": [], "rescalesInput": false}, "modelRevision": null}	\N	\N	Suspended	ReachedRung	Paused at step 90 of 300, with val/accuracy 66.67%. It goes on if its sweep promotes it.	90	300	4971.939820001513	\N	{"train/loss": [90, 0.6318307399749756], "train/accuracy": [90, 0.6], "train/lr": [90, 0.0003], "val/loss": [90, 0.6229658126831055], "val/accuracy": [90, 0.6666666666666666], "val/samples": [90, 3.0]}	273	0	\N	[]	2027-01-02 10:28:47.369141+00	0	0	\N	\N	2027-01-02 10:28:43.423892+00	2027-01-02 10:28:47.37934+00	\N	f	0	\N	\N	[0.3]	[{"share": 0.3, "step": 90, "score": 0.6666666666666666}]	0.3	\N	sweep-qczwn7mhrg	1	[]	0
6	mjttzf8wh5	sweep-2	default	admin	\N	{"name": "sweep-2", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "mode": "max"}, "evaluate": {"every": 100000}, "epochs": null, "steps": 300, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {"oarlock.dev/sweep": "sweep-qczwn7mhrg"}, "nodeSelector": {}, "tolerations": []}		{"ranks": 1, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": false, "stepsAside": false}	\N	0	0	{"fingerprint": "2cc8548bfbffbe3748366cbe0d5a1eb0", "asOf": null, "profile": {"height": 4, "width": 4, "isUniform": true, "mean": [0.504, 0.4965, 0.4966], "std": [0.2918, 0.287, 0.2946], "storedBytes": 119, "decodedBytes": 48, "aspect": 1.0, "widestAspect": 1.0, "pixelRange": "type"}, "heritage": {"preprocessing": null, "alphabet": [], "rescalesInput": false}, "modelRevision": null}	\N	\N	Suspended	Suspended	Suspended with its sweep. To go on: oarlock resume sweep-qczwn7mhrg	0	\N	\N	\N	{}	0	0	\N	[]	\N	0	0	\N	\N	2027-01-02 10:28:47.43458+00	2027-01-02 10:28:47.456742+00	\N	f	0	\N	\N	[0.3]	[]	0.3	\N	sweep-qczwn7mhrg	2	["s3://release-0.2.0/kinds/projects/default/jobs/r6z9cq3tpk/attempt-1"]	0
4	dzw678jjdd	crashed	default	admin	5555d08b186a4cde89639eaef8fa818c	{"name": "crashed", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "multiLabel": null, "labelFile": null, "columns": {"image": null, "label": null}, "holdOut": 0.1, "imageSize": null, "decodeSize": 256, "pixelRange": null, "maxUnreadable": 0.05}, "initFrom": null, "code": null, "image": null, "env": {}, "secrets": {}, "augment": {"crop": "auto", "flip": "auto", "shift": null, "minArea": null}, "gpus": 0, "ranks": null, "nodes": null, "minNodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "syncInterval": 1, "sync": {"method": "average", "warmupSteps": 0, "withinPod": false, "bits": 32, "overlapSteps": 0, "scaleLr": false, "outerLr": null, "outerMomentum": null}, "shard": false, "checkpoint": {"every": "10m", "keepLast": null, "keepBest": null, "metric": "val/accuracy", "mode": "max"}, "evaluate": {"every": 100000}, "epochs": null, "steps": 1000000, "batchSize": 8, "microBatchSize": null, "optimizer": {"name": "adamw", "lr": 0.001, "momentum": 0.9, "weightDecay": 0.01, "nesterov": false, "clipNorm": null}, "schedule": {"name": "constant", "warmup": 0, "milestones": null, "factor": null}, "labelSmoothing": 0.0, "seed": 0, "precision": "auto", "compile": false, "maxRestarts": 0, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}	df8bf1204224cc58c44999b83af8530b7505d9739004ddb4c44284fb8c643765	{"ranks": 1, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}	\N	0	3525	{"fingerprint": "2cc8548bfbffbe3748366cbe0d5a1eb0", "asOf": null, "profile": {"height": 4, "width": 4, "isUniform": true, "mean": [0.504, 0.4965, 0.4966], "std": [0.2918, 0.287, 0.2946], "storedBytes": 119, "decodedBytes": 48, "aspect": 1.0, "widestAspect": 1.0, "pixelRange": "type"}, "heritage": {"preprocessing": null, "alphabet": [], "rescalesInput": false}, "modelRevision": null}	\N	\N	Failed	Crashed	Rank 0 was ended by signal 9 (Killed). See the job's logs.	13040	1000000	4585.171558432343	\N	{"train/loss": [13040, 0.00014598233796941467], "train/accuracy": [13040, 1.0], "train/lr": [13040, 0.001]}	1959	0	\N	[{"code": "DecodeBound", "evidence": "31% of each step is a wait for data, and the loaders spend 100% of their time decoding and augmenting.", "advice": "Raise `resources.cpu`, or lower `dataset.decodeSize` in a new job.", "figures": {"share": 0.30729329583500303, "fetchSeconds": 0.0, "decodeSeconds": 0.00123111699213041}, "changes": {}, "gain": null}]	2027-01-02 10:28:41.96578+00	0	0	\N	\N	2027-01-02 10:28:16.405968+00	2027-01-02 10:28:41.98141+00	\N	f	13025	\N	\N	[]	[]	\N	\N	\N	\N	[]	0
7	w9zr69d49f	sharded-evaluation	default	admin	4e7993bf80054256a7c95acfc80501ad	{"name": "sharded-evaluation", "command": null, "task": "classification", "model": {"name": "mlp", "args": {"hidden": [4], "dropout": 0.0}, "pretrained": false}, "dataset": {"uri": "s3://release-0.2.0/images.tar.gz", "format": "auto", "train": null, "validation": null, "test": null, "exclude": [], "accept": [], "labelFile": null, "columns": {"image": null, "label": null}, "maxUnreadable": 0.05}, "initFrom": {"job": "g3qrmwzxp2", "checkpoint": 85, "uri": null}, "evaluateOnly": true, "code": null, "image": null, "env": {}, "secrets": {}, "gpus": 0, "ranks": 2, "nodes": null, "resources": {"cpu": null, "memory": null, "cache": null, "disk": null}, "shard": true, "checkpoint": {}, "evaluate": {}, "batchSize": 8, "microBatchSize": null, "seed": 0, "precision": "auto", "maxRestarts": 3, "stallTimeout": "10m", "gracePeriod": "auto", "timeout": null, "project": "default", "priority": 0, "suspend": false, "labels": {}, "nodeSelector": {}, "tolerations": []}	a2f69f0f0822628ead07f0a6772f121050edb0cd85bba36b13314cc08c489a3f	{"ranks": 2, "gpus": 0, "nodes": null, "minNodes": null, "priority": 0, "isPreemptible": true, "nodeSelector": {}, "tolerations": [], "cpu": null, "memory": null, "disk": null, "cache": null, "namespace": null, "hasRun": true, "stepsAside": false}	\N	0	1903	{"fingerprint": "a9c38906355d78df5a10890cf447afd5", "asOf": null, "profile": {"height": 4, "width": 4, "isUniform": true, "mean": [0.5081, 0.4934, 0.4985], "std": [0.2916, 0.2892, 0.2941], "storedBytes": 119, "decodedBytes": 48, "aspect": 1.0, "widestAspect": 1.0, "pixelRange": "type"}, "heritage": {"preprocessing": {"channels": 3, "height": 4, "width": 4, "centreCrop": 1.0, "decodeSize": 256, "pixelRange": "type", "mean": [0.504, 0.4965, 0.4966], "std": [0.2918, 0.287, 0.2946]}, "alphabet": [], "rescalesInput": false}, "modelRevision": null}	s3://release-0.2.0/kinds/projects/default/jobs/g3qrmwzxp2/attempt-1/checkpoints/step-000000085	\N	Succeeded	\N	\N	5	5	1169.4231968679057	\N	{"test/loss": [85, 0.6410055756568909], "test/accuracy": [85, 0.575], "test/samples": [85, 40.0], "test/precision_macro": [85, 0.7702702702702703], "test/recall_macro": [85, 0.575], "test/f1_macro": [85, 0.4813119755911518]}	6	0	\N	[]	\N	0	0	\N	\N	2027-01-02 10:28:47.509273+00	2027-01-02 10:28:51.598321+00	\N	f	0	\N	\N	[]	[]	\N	\N	\N	\N	[]	0
\.


--
-- Data for Name: labels; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.labels (job_key, name, value) FROM stdin;
5	oarlock.dev/sweep	sweep-qczwn7mhrg
6	oarlock.dev/sweep	sweep-qczwn7mhrg
\.


--
-- Data for Name: ledgers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ledgers (attempt_id, rank, node, totals, at_last_step, marks) FROM stdin;
r6z9cq3tpk-1	0	vm	{"data": 0.040112527985911584, "compute": 0.08584257899565273, "sync": 0.006768614017346408, "checkpoint": 0.03814310999950976, "evaluate": 0.01522400600151741, "steps": 90, "tokens": 0, "fetch": 0.0, "decode": 0.0007148970034904778}	{"data": 0.040112527985911584, "compute": 0.08584257899565273, "sync": 0.006768614017346408, "checkpoint": 0.03814310999950976, "evaluate": 0.01522400600151741, "steps": 90, "tokens": 0, "fetch": 0.0, "decode": 0.0007148970034904778}	[{}, {}]
g5qx4rh5nd-1	0	vm	{"data": 0.13961866002500756, "compute": 1.324662607999926, "sync": 0.027017855976737337, "checkpoint": 0.021891841999604367, "steps": 218, "tokens": 59167, "fetch": 0.0, "decode": 0.0}	{"data": 0.13961866002500756, "compute": 1.324662607999926, "sync": 0.027017855976737337, "checkpoint": 0.021891841999604367, "steps": 218, "tokens": 59167, "fetch": 0.0, "decode": 0.0}	[{}, {}]
w9zr69d49f-1	0	vm	{"data": 0.004153722999035381, "compute": 0.028445618001569528, "evaluate": 0.015967976996762445, "steps": 5, "tokens": 0, "fetch": 0.00019057500321650878, "decode": 0.01694914399558911}	{"data": 0.004153722999035381, "compute": 0.028445618001569528, "evaluate": 0.015967976996762445, "steps": 5, "tokens": 0, "fetch": 0.00019057500321650878, "decode": 0.01694914399558911}	[{}, {}]
w9zr69d49f-1	1	vm	{"data": 0.004447352002898697, "compute": 0.028157496999483556, "evaluate": 0.016480075999425026, "steps": 5, "tokens": 0, "fetch": 0.00018165998699259944, "decode": 0.009382776010170346}	{"data": 0.004447352002898697, "compute": 0.028157496999483556, "evaluate": 0.016480075999425026, "steps": 5, "tokens": 0, "fetch": 0.00018165998699259944, "decode": 0.009382776010170346}	[{}, {}]
g3qrmwzxp2-1	0	vm	{"data": 0.07828381198487477, "compute": 0.21726308895085822, "sync": 1.317905515064922, "checkpoint": 0.06956555600118008, "steps": 85, "tokens": 0, "fetch": 0.0009190409946313594, "decode": 0.01646564301699982}	{"data": 0.07828381198487477, "compute": 0.21726308895085822, "sync": 1.317905515064922, "checkpoint": 0.06956555600118008, "steps": 85, "tokens": 0, "fetch": 0.0009190409946313594, "decode": 0.01646564301699982}	[{}, {}]
g3qrmwzxp2-1	1	vm	{"data": 0.07369432002087706, "compute": 0.20478449294387246, "sync": 1.33480285803671, "checkpoint": 0.06946351399892592, "steps": 85, "tokens": 0, "fetch": 0.000569908010220388, "decode": 0.013575937977293506}	{"data": 0.07369432002087706, "compute": 0.20478449294387246, "sync": 1.33480285803671, "checkpoint": 0.06946351399892592, "steps": 85, "tokens": 0, "fetch": 0.000569908010220388, "decode": 0.013575937977293506}	[{}, {}]
chbgdwqqq7-1	0	\N	{"compute": 5.239383124000597, "steps": 0, "tokens": 0, "fetch": 0.0, "decode": 0.0}	{"compute": 0.4883328430005349, "steps": 0, "tokens": 0, "fetch": 0.0, "decode": 0.0}	[{}, {}]
dzw678jjdd-1	0	vm	{"data": 6.45656211703681, "compute": 14.196250375800446, "sync": 0.35826130717032356, "checkpoint": 0.021116131993039744, "steps": 13031, "tokens": 0, "fetch": 0.0, "decode": 0.00123111699213041}	{"data": 6.45656211703681, "compute": 14.196250375800446, "sync": 0.35826130717032356, "checkpoint": 0.021116131993039744, "steps": 13031, "tokens": 0, "fetch": 0.0, "decode": 0.00123111699213041}	[{}, {"data": 4.642641545015067, "compute": 10.100817050912156, "sync": 0.259904526079481, "checkpoint": 0.015404033994855126, "steps": 9580, "tokens": 0, "fetch": 0.0, "decode": 0.00123111699213041}]
\.


--
-- Data for Name: logs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.logs (attempt, pod, rank, text, id, job_key, "time") FROM stdin;
1	0	0	Devices: CPU, 2 threads a rank; 1 rank in 1 pod; precision fp32; torch 2.14.1+cu130.	1	1	2027-01-02 10:27:58.832155+00
1	0	0	Index: f2afdf10bdc17a546aca1d208d751366, built in 0.1s.	2	1	2027-01-02 10:27:59.024851+00
1	0	0	Dataset: 32 training and 8 validation samples.	3	1	2027-01-02 10:27:59.036371+00
1	0	0	Text: chats (messages); train from train.jsonl; validation from validation.jsonl.	4	1	2027-01-02 10:27:59.037913+00
1	0	0	Train: 32 samples with 1,085 tokens, 215 of them trained; the longest has 55; 0 cut at 128.	5	1	2027-01-02 10:27:59.037971+00
1	0	0	Validation: 8 samples with 241 tokens, 50 of them trained; the longest has 50; 0 cut at 128.	6	1	2027-01-02 10:27:59.03799+00
1	0	0	A sample (train.jsonl, line 1), with the trained tokens between ⟦ and ⟧:	7	1	2027-01-02 10:27:59.038013+00
1	0	0	  | <s><|start|>user	8	1	2027-01-02 10:27:59.038041+00
1	0	0	  | 41. Please, what colour is coal?<|end|>	9	1	2027-01-02 10:27:59.038061+00
1	0	0	  | <|start|>assistant	10	1	2027-01-02 10:27:59.038099+00
1	0	0	  | ⟦It is black.<|end|>⟧	11	1	2027-01-02 10:27:59.038117+00
1	0	0	  | 	12	1	2027-01-02 10:27:59.038145+00
1	0	0	LoRA: rank 2 on c_attn, c_fc, c_proj; 256 parameters train.	13	1	2027-01-02 10:27:59.224829+00
1	0	0	Micro-batches: up to 1,024 tokens or 8 samples, without recomputation.	14	1	2027-01-02 10:27:59.227934+00
1	0	0	Samples are packed.	15	1	2027-01-02 10:27:59.253848+00
1	0	0	Model: s3://release-0.2.0/text/model, 5,240 parameters; one rank, so nothing to sync.	16	1	2027-01-02 10:27:59.278047+00
1	0	0	Recipe: 1,000,000 steps of 8 samples (4 an epoch), adamw at 0.001, constant after 0 warm-up steps.	17	1	2027-01-02 10:27:59.278133+00
1	0	0	step 136/1,000,000  train/loss 5.859  train/token_accuracy 12.56%  train/lr 0.001  train/perplexity 350.5  1,088 samples/s  36,903 tokens/s  2h 02m left	18	1	2027-01-02 10:28:00.290196+00
1	0	\N	Pod 0 was told to stop, and has 2m 00s to save, or up to 1h 00m while its save advances.	19	1	2027-01-02 10:28:00.83392+00
1	0	0	step 218/1,000,000  train/loss 5.848  train/token_accuracy 10.88%  train/lr 0.001  train/perplexity 346.5  1,124 samples/s  38,139 tokens/s  1h 58m left	20	1	2027-01-02 10:28:00.859315+00
1	0	\N	Pod 0 was told to stop, and the job saved step 218.	21	1	2027-01-02 10:28:00.887101+00
1	0	0	Devices: CPU, 1 thread a rank; 2 ranks in 1 pod; precision fp32; torch 2.14.1+cu130.	22	2	2027-01-02 10:28:04.938224+00
1	0	0	Index: 2cc8548bfbffbe3748366cbe0d5a1eb0, built in 0.1s.	23	2	2027-01-02 10:28:05.051863+00
1	0	0	Images: folders; 2 classes; the model sees 3x4x4.	24	2	2027-01-02 10:28:05.105822+00
1	0	0	Dataset: 37 training and 3 validation samples.	25	2	2027-01-02 10:28:05.114409+00
1	0	0	Labels come from the folders' names. Splits come from `dataset.holdOut`.	26	2	2027-01-02 10:28:05.114523+00
1	0	0	There is no validation split, so about 10% is held out: 3 samples.	27	2	2027-01-02 10:28:05.114546+00
1	0	0	Augmentation: none. Nothing is added by default, since the classes may be digits or letters.	28	2	2027-01-02 10:28:05.114566+00
1	0	0	Cache: 21.5 GB for about 5.52 kB as stored and 191 kB decoded: all of it fits.	29	2	2027-01-02 10:28:05.114588+00
1	0	0	Loading: 1 worker a rank, each with up to 16 requests at once; the images then stay on the device.	30	2	2027-01-02 10:28:05.114609+00
1	0	0	Sharding: each rank holds 400 B of weights in slices, and 24 B whole. The model runs in 2 blocks, and gathers up to 768 B at a time.	31	2	2027-01-02 10:28:05.235117+00
1	0	0	Model: mlp, 206 parameters; it is sharded over 2 ranks, which sum their gradients every step (FSDP2).	32	2	2027-01-02 10:28:05.250621+00
1	0	0	Recipe: 1,000,000 steps of 8 samples (5 an epoch), adamw at 0.001, constant after 0 warm-up steps.	33	2	2027-01-02 10:28:05.251944+00
1	0	0	step 50/1,000,000  train/loss 0.7145  train/accuracy 48.65%  train/lr 0.001  375 samples/s  5h 28m left	34	2	2027-01-02 10:28:06.259084+00
1	0	\N	Pod 0 was told to stop, and has 2m 00s to save, or up to 1h 00m while its save advances.	35	2	2027-01-02 10:28:06.852724+00
1	0	0	step 85/1,000,000  train/loss 0.6641  train/accuracy 52.03%  train/lr 0.001  389 samples/s  5h 16m left	36	2	2027-01-02 10:28:06.939389+00
1	0	\N	Pod 0 was told to stop, and the job saved step 85.	37	2	2027-01-02 10:28:07.011532+00
1	0	\N	Pod 0 was told to stop, and passes SIGTERM on to the script.	38	3	2027-01-02 10:28:14.864773+00
1	0	\N	Published snapshot 1 of the output: 3 files, 32 B.	39	3	2027-01-02 10:28:14.953547+00
1	0	\N	Pod 0 was told to stop.	40	3	2027-01-02 10:28:15.463603+00
1	0	0	Devices: CPU, 2 threads a rank; 1 rank in 1 pod; precision fp32; torch 2.14.1+cu130.	41	4	2027-01-02 10:28:20.019858+00
1	0	0	Index: 2cc8548bfbffbe3748366cbe0d5a1eb0, as built before.	42	4	2027-01-02 10:28:20.093185+00
1	0	0	Images: folders; 2 classes; the model sees 3x4x4.	43	4	2027-01-02 10:28:20.135118+00
1	0	0	Dataset: 37 training and 3 validation samples.	44	4	2027-01-02 10:28:20.135282+00
1	0	0	Labels come from the folders' names. Splits come from `dataset.holdOut`.	45	4	2027-01-02 10:28:20.135304+00
1	0	0	There is no validation split, so about 10% is held out: 3 samples.	46	4	2027-01-02 10:28:20.135322+00
1	0	0	Augmentation: none. Nothing is added by default, since the classes may be digits or letters.	47	4	2027-01-02 10:28:20.135341+00
1	0	0	Cache: 21.5 GB for about 5.52 kB as stored and 191 kB decoded: all of it fits. 160 kB is already there.	48	4	2027-01-02 10:28:20.135386+00
1	0	0	Loading: 2 workers a rank, each with up to 16 requests at once; the images then stay on the device.	49	4	2027-01-02 10:28:20.135407+00
1	0	0	Model: mlp, 206 parameters; one rank, so nothing to sync.	50	4	2027-01-02 10:28:20.238943+00
1	0	0	Recipe: 1,000,000 steps of 8 samples (5 an epoch), adamw at 0.001, constant after 0 warm-up steps.	51	4	2027-01-02 10:28:20.23905+00
1	0	0	step 699/1,000,000  train/loss 0.08252  train/accuracy 97.30%  train/lr 0.001  5,175 samples/s  23m 50s left	52	4	2027-01-02 10:28:21.241918+00
1	0	0	A restore point in memory costs 1.1 ms, so one is taken about every 1.0s.	53	4	2027-01-02 10:28:23.426528+00
1	0	0	step 3,582/1,000,000  train/loss 0.009563  train/accuracy 100.00%  train/lr 0.001  5,296 samples/s  23m 12s left	54	4	2027-01-02 10:28:25.248052+00
1	0	0	step 5,732/1,000,000  train/loss 0.00339  train/accuracy 100.00%  train/lr 0.001  4,707 samples/s  26m 03s left	55	4	2027-01-02 10:28:29.253209+00
1	0	0	step 8,055/1,000,000  train/loss 0.001207  train/accuracy 100.00%  train/lr 0.001  4,580 samples/s  26m 43s left	56	4	2027-01-02 10:28:33.259026+00
1	0	\N	Rank 0 was ended by signal 9 (Killed). See the job's logs.	59	4	2027-01-02 10:28:41.344561+00
1	0	0	step 11,183/1,000,000  train/loss 0.0003175  train/accuracy 100.00%  train/lr 0.001  4,862 samples/s  25m 05s left	57	4	2027-01-02 10:28:37.266317+00
1	0	0	Devices: CPU, 2 threads a rank; 1 rank in 1 pod; precision fp32; torch 2.14.1+cu130.	60	5	2027-01-02 10:28:46.24202+00
1	0	0	Index: 2cc8548bfbffbe3748366cbe0d5a1eb0, as built before.	61	5	2027-01-02 10:28:46.245718+00
1	0	0	Images: folders; 2 classes; the model sees 3x4x4.	62	5	2027-01-02 10:28:46.310874+00
1	0	0	Dataset: 37 training and 3 validation samples.	63	5	2027-01-02 10:28:46.317831+00
1	0	0	Labels come from the folders' names. Splits come from `dataset.holdOut`.	64	5	2027-01-02 10:28:46.317929+00
1	0	0	There is no validation split, so about 10% is held out: 3 samples.	65	5	2027-01-02 10:28:46.317949+00
1	0	0	Augmentation: none. Nothing is added by default, since the classes may be digits or letters.	66	5	2027-01-02 10:28:46.317969+00
1	0	0	Cache: 21.5 GB for about 5.52 kB as stored and 191 kB decoded: all of it fits. 160 kB is already there.	67	5	2027-01-02 10:28:46.317992+00
1	0	0	Loading: 2 workers a rank, each with up to 16 requests at once; the images then stay on the device.	68	5	2027-01-02 10:28:46.318013+00
1	0	0	Model: mlp, 206 parameters; one rank, so nothing to sync.	69	5	2027-01-02 10:28:46.360321+00
1	0	0	Recipe: 300 steps of 8 samples (5 an epoch), adamw at 0.0003, constant after 0 warm-up steps.	70	5	2027-01-02 10:28:46.36056+00
1	0	0	step 13,031/1,000,000  train/loss 0.0001471  train/accuracy 100.00%  train/lr 0.001  4,585 samples/s  26m 33s left	58	4	2027-01-02 10:28:41.274849+00
1	0	0	step 90/300  train/loss 0.6318  train/accuracy 60.00%  train/lr 0.0003  val/loss 0.623  val/accuracy 66.67%  4,972 samples/s  0.3s left	71	5	2027-01-02 10:28:46.550667+00
1	0	0	Pausing at step 90 of 300, which is a rung of the sweep.	72	5	2027-01-02 10:28:46.550747+00
1	0	0	Devices: CPU, 1 thread a rank; 2 ranks in 1 pod; precision fp32; torch 2.14.1+cu130.	73	7	2027-01-02 10:28:50.559186+00
1	0	0	Index: a9c38906355d78df5a10890cf447afd5, built in 0.1s.	74	7	2027-01-02 10:28:50.673682+00
1	0	0	Images: folders; 2 classes; the model sees 3x4x4.	75	7	2027-01-02 10:28:50.71121+00
1	0	0	Dataset: 40 samples of the whole dataset.	76	7	2027-01-02 10:28:50.719583+00
1	0	0	Labels come from the folders' names.	77	7	2027-01-02 10:28:50.719703+00
1	0	0	Preprocessing: that of the weights which the job starts from.	78	7	2027-01-02 10:28:50.719728+00
1	0	0	Cache: 21.5 GB for about 5.52 kB as stored and 191 kB decoded: all of it fits.	79	7	2027-01-02 10:28:50.719748+00
1	0	0	Loading: 1 worker a rank, each with up to 16 requests at once.	80	7	2027-01-02 10:28:50.71977+00
1	0	0	Loaded 4 of the model's 4 tensors from step 85 of job g3qrmwzxp2.	81	7	2027-01-02 10:28:50.756927+00
1	0	0	Sharding: each rank holds 400 B of weights in slices, and 24 B whole. The model runs in 2 blocks, and gathers up to 768 B at a time.	82	7	2027-01-02 10:28:50.819089+00
1	0	0	step 5/5  test/loss 0.641  test/accuracy 57.50%  test/precision_macro 0.7703  test/recall_macro 0.575  test/f1_macro 0.4813  1,169 samples/s	83	7	2027-01-02 10:28:50.870776+00
\.


--
-- Data for Name: members; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.members ("user", project, role) FROM stdin;
\.


--
-- Data for Name: metrics; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.metrics (attempt, name, step, value, id, job_key, "time") FROM stdin;
1	train/loss	1	5.958029556274414	1	1	2027-01-02 10:27:59.361438+00
1	train/token_accuracy	1	0	2	1	2027-01-02 10:27:59.361438+00
1	train/lr	1	0.001	3	1	2027-01-02 10:27:59.361438+00
1	train/perplexity	1	386.84711228343997	4	1	2027-01-02 10:27:59.361438+00
1	train/loss	20	5.956550015804273	5	1	2027-01-02 10:27:59.536942+00
1	train/token_accuracy	20	0	6	1	2027-01-02 10:27:59.536942+00
1	train/lr	20	0.001	7	1	2027-01-02 10:27:59.536942+00
1	train/perplexity	20	386.27517952822006	8	1	2027-01-02 10:27:59.536942+00
1	train/loss	40	5.927946635401526	9	1	2027-01-02 10:27:59.66654+00
1	train/token_accuracy	40	0.010232558139534883	10	1	2027-01-02 10:27:59.66654+00
1	train/lr	40	0.001	11	1	2027-01-02 10:27:59.66654+00
1	train/perplexity	40	375.3829239113068	12	1	2027-01-02 10:27:59.66654+00
1	train/loss	60	5.893402497047601	13	1	2027-01-02 10:27:59.801132+00
1	train/token_accuracy	60	0.09581395348837209	14	1	2027-01-02 10:27:59.801132+00
1	train/lr	60	0.001	15	1	2027-01-02 10:27:59.801132+00
1	train/perplexity	60	362.63705915202286	16	1	2027-01-02 10:27:59.801132+00
1	train/loss	80	5.874811699445858	17	1	2027-01-02 10:27:59.92597+00
1	train/token_accuracy	80	0.14418604651162792	18	1	2027-01-02 10:27:59.92597+00
1	train/lr	80	0.001	19	1	2027-01-02 10:27:59.92597+00
1	train/perplexity	80	355.9576273412912	20	1	2027-01-02 10:27:59.92597+00
1	train/loss	100	5.865571303256722	21	1	2027-01-02 10:28:00.064962+00
1	train/token_accuracy	100	0.12930232558139534	22	1	2027-01-02 10:28:00.064962+00
1	train/lr	100	0.001	23	1	2027-01-02 10:28:00.064962+00
1	train/perplexity	100	352.6835878452547	24	1	2027-01-02 10:28:00.064962+00
1	train/loss	120	5.8593402383493824	25	1	2027-01-02 10:28:00.186324+00
1	train/token_accuracy	120	0.12558139534883722	26	1	2027-01-02 10:28:00.186324+00
1	train/lr	120	0.001	27	1	2027-01-02 10:28:00.186324+00
1	train/perplexity	120	350.49282599551503	28	1	2027-01-02 10:28:00.186324+00
1	speed/tokens_per_second	136	36903.034114631504	29	1	2027-01-02 10:28:00.289817+00
1	train/loss	140	5.854848320539608	30	1	2027-01-02 10:28:00.308742+00
1	train/token_accuracy	140	0.10511627906976745	31	1	2027-01-02 10:28:00.308742+00
1	train/lr	140	0.001	32	1	2027-01-02 10:28:00.308742+00
1	train/perplexity	140	348.9219717436251	33	1	2027-01-02 10:28:00.308742+00
1	train/loss	160	5.852132653524709	34	1	2027-01-02 10:28:00.447494+00
1	train/token_accuracy	160	0.09302325581395349	35	1	2027-01-02 10:28:00.447494+00
1	train/lr	160	0.001	36	1	2027-01-02 10:28:00.447494+00
1	train/perplexity	160	347.9757013134347	37	1	2027-01-02 10:28:00.447494+00
1	train/loss	180	5.849831344249637	38	1	2027-01-02 10:28:00.550224+00
1	train/token_accuracy	180	0.10697674418604651	39	1	2027-01-02 10:28:00.550224+00
1	train/lr	180	0.001	40	1	2027-01-02 10:28:00.550224+00
1	train/perplexity	180	347.1758223419651	41	1	2027-01-02 10:28:00.550224+00
1	train/loss	200	5.847960772847021	42	1	2027-01-02 10:28:00.679776+00
1	train/token_accuracy	200	0.10883720930232559	43	1	2027-01-02 10:28:00.679776+00
1	train/lr	200	0.001	44	1	2027-01-02 10:28:00.679776+00
1	train/perplexity	200	346.5270121890556	45	1	2027-01-02 10:28:00.679776+00
1	speed/tokens_per_second	218	38138.58985871738	46	1	2027-01-02 10:28:00.859236+00
1	train/loss	1	0.6797106266021729	47	2	2027-01-02 10:28:05.273091+00
1	train/accuracy	1	0.625	48	2	2027-01-02 10:28:05.273091+00
1	train/lr	1	0.001	49	2	2027-01-02 10:28:05.273091+00
1	train/loss	20	0.7425167262554169	50	2	2027-01-02 10:28:05.586416+00
1	train/accuracy	20	0.4785714285714286	51	2	2027-01-02 10:28:05.586416+00
1	train/lr	20	0.001	52	2	2027-01-02 10:28:05.586416+00
1	train/loss	40	0.7144968300252348	53	2	2027-01-02 10:28:06.011789+00
1	train/accuracy	40	0.4864864864864865	54	2	2027-01-02 10:28:06.011789+00
1	train/lr	40	0.001	55	2	2027-01-02 10:28:06.011789+00
1	train/loss	60	0.6903907692915684	56	2	2027-01-02 10:28:06.416637+00
1	train/accuracy	60	0.4864864864864865	57	2	2027-01-02 10:28:06.416637+00
1	train/lr	60	0.001	58	2	2027-01-02 10:28:06.416637+00
1	train/loss	80	0.6641274670491347	59	2	2027-01-02 10:28:06.75199+00
1	train/accuracy	80	0.5202702702702703	60	2	2027-01-02 10:28:06.75199+00
1	train/lr	80	0.001	61	2	2027-01-02 10:28:06.75199+00
1	val/loss	1	0.5	62	3	2027-01-02 10:28:09.280671+00
1	train/loss	1	0.6797106266021729	63	4	2027-01-02 10:28:20.268664+00
1	train/accuracy	1	0.625	64	4	2027-01-02 10:28:20.268664+00
1	train/lr	1	0.001	65	4	2027-01-02 10:28:20.268664+00
1	train/loss	20	0.7425167526517595	66	4	2027-01-02 10:28:20.300349+00
1	train/accuracy	20	0.4785714285714286	67	4	2027-01-02 10:28:20.300349+00
1	train/lr	20	0.001	68	4	2027-01-02 10:28:20.300349+00
1	train/loss	40	0.7144968348580438	69	4	2027-01-02 10:28:20.322305+00
1	train/accuracy	40	0.4864864864864865	70	4	2027-01-02 10:28:20.322305+00
1	train/lr	40	0.001	71	4	2027-01-02 10:28:20.322305+00
1	train/loss	60	0.6903907592232162	72	4	2027-01-02 10:28:20.345781+00
1	train/accuracy	60	0.4864864864864865	73	4	2027-01-02 10:28:20.345781+00
1	train/lr	60	0.001	74	4	2027-01-02 10:28:20.345781+00
1	train/loss	80	0.6641274593971871	75	4	2027-01-02 10:28:20.368011+00
1	train/accuracy	80	0.5202702702702703	76	4	2027-01-02 10:28:20.368011+00
1	train/lr	80	0.001	77	4	2027-01-02 10:28:20.368011+00
1	train/loss	100	0.6352439200555956	78	4	2027-01-02 10:28:20.410163+00
1	train/accuracy	100	0.5675675675675675	79	4	2027-01-02 10:28:20.410163+00
1	train/lr	100	0.001	80	4	2027-01-02 10:28:20.410163+00
1	train/loss	120	0.6027533379760949	81	4	2027-01-02 10:28:20.447346+00
1	train/accuracy	120	0.6013513513513513	82	4	2027-01-02 10:28:20.447346+00
1	train/lr	120	0.001	83	4	2027-01-02 10:28:20.447346+00
1	train/loss	140	0.5678568434070896	84	4	2027-01-02 10:28:20.467361+00
1	train/accuracy	140	0.6554054054054054	85	4	2027-01-02 10:28:20.467361+00
1	train/lr	140	0.001	86	4	2027-01-02 10:28:20.467361+00
1	train/loss	160	0.5299431617195541	87	4	2027-01-02 10:28:20.488771+00
1	train/accuracy	160	0.75	88	4	2027-01-02 10:28:20.488771+00
1	train/lr	160	0.001	89	4	2027-01-02 10:28:20.488771+00
1	train/loss	180	0.4897722988515287	90	4	2027-01-02 10:28:20.512044+00
1	train/accuracy	180	0.8378378378378378	91	4	2027-01-02 10:28:20.512044+00
1	train/lr	180	0.001	92	4	2027-01-02 10:28:20.512044+00
1	train/loss	200	0.45026379179310155	93	4	2027-01-02 10:28:20.533866+00
1	train/accuracy	200	0.8378378378378378	94	4	2027-01-02 10:28:20.533866+00
1	train/lr	200	0.001	95	4	2027-01-02 10:28:20.533866+00
1	train/loss	220	0.4120902217723228	96	4	2027-01-02 10:28:20.561884+00
1	train/accuracy	220	0.8716216216216216	97	4	2027-01-02 10:28:20.561884+00
1	train/lr	220	0.001	98	4	2027-01-02 10:28:20.561884+00
1	train/loss	240	0.3758686950077882	99	4	2027-01-02 10:28:20.583083+00
1	train/accuracy	240	0.9391891891891891	100	4	2027-01-02 10:28:20.583083+00
1	train/lr	240	0.001	101	4	2027-01-02 10:28:20.583083+00
1	train/loss	260	0.34132040996809265	102	4	2027-01-02 10:28:20.60571+00
1	train/accuracy	260	0.9459459459459459	103	4	2027-01-02 10:28:20.60571+00
1	train/lr	260	0.001	104	4	2027-01-02 10:28:20.60571+00
1	train/loss	280	0.30905826188422536	105	4	2027-01-02 10:28:20.631691+00
1	train/accuracy	280	0.9459459459459459	106	4	2027-01-02 10:28:20.631691+00
1	train/lr	280	0.001	107	4	2027-01-02 10:28:20.631691+00
1	train/loss	300	0.2780587455710849	108	4	2027-01-02 10:28:20.653921+00
1	train/accuracy	300	0.9459459459459459	109	4	2027-01-02 10:28:20.653921+00
1	train/lr	300	0.001	110	4	2027-01-02 10:28:20.653921+00
1	train/loss	320	0.24976268893963582	111	4	2027-01-02 10:28:20.682373+00
1	train/accuracy	320	0.9662162162162162	112	4	2027-01-02 10:28:20.682373+00
1	train/lr	320	0.001	113	4	2027-01-02 10:28:20.682373+00
1	train/loss	340	0.22399141498514125	114	4	2027-01-02 10:28:20.719141+00
1	train/accuracy	340	0.972972972972973	115	4	2027-01-02 10:28:20.719141+00
1	train/lr	340	0.001	116	4	2027-01-02 10:28:20.719141+00
1	train/loss	360	0.2019828195507462	117	4	2027-01-02 10:28:20.74222+00
1	train/accuracy	360	0.972972972972973	118	4	2027-01-02 10:28:20.74222+00
1	train/lr	360	0.001	119	4	2027-01-02 10:28:20.74222+00
1	train/loss	380	0.18294811289052706	120	4	2027-01-02 10:28:20.772324+00
1	train/accuracy	380	0.972972972972973	121	4	2027-01-02 10:28:20.772324+00
1	train/lr	380	0.001	122	4	2027-01-02 10:28:20.772324+00
1	train/loss	400	0.1670537909140458	123	4	2027-01-02 10:28:20.803523+00
1	train/accuracy	400	0.972972972972973	124	4	2027-01-02 10:28:20.803523+00
1	train/lr	400	0.001	125	4	2027-01-02 10:28:20.803523+00
1	train/loss	420	0.1535436376123815	126	4	2027-01-02 10:28:20.829803+00
1	train/accuracy	420	0.972972972972973	127	4	2027-01-02 10:28:20.829803+00
1	train/lr	420	0.001	128	4	2027-01-02 10:28:20.829803+00
1	train/loss	440	0.1420645198306522	129	4	2027-01-02 10:28:20.853836+00
1	train/accuracy	440	0.972972972972973	130	4	2027-01-02 10:28:20.853836+00
1	train/lr	440	0.001	131	4	2027-01-02 10:28:20.853836+00
1	train/loss	460	0.13239015437461235	132	4	2027-01-02 10:28:20.892534+00
1	train/accuracy	460	0.972972972972973	133	4	2027-01-02 10:28:20.892534+00
1	train/lr	460	0.001	134	4	2027-01-02 10:28:20.892534+00
1	train/loss	480	0.12408611500585401	135	4	2027-01-02 10:28:20.943966+00
1	train/accuracy	480	0.972972972972973	136	4	2027-01-02 10:28:20.943966+00
1	train/lr	480	0.001	137	4	2027-01-02 10:28:20.943966+00
1	train/loss	500	0.11703379865030984	138	4	2027-01-02 10:28:20.978509+00
1	train/accuracy	500	0.972972972972973	139	4	2027-01-02 10:28:20.978509+00
1	train/lr	500	0.001	140	4	2027-01-02 10:28:20.978509+00
1	train/loss	520	0.11096383087538383	141	4	2027-01-02 10:28:21.00028+00
1	train/accuracy	520	0.972972972972973	142	4	2027-01-02 10:28:21.00028+00
1	train/lr	520	0.001	143	4	2027-01-02 10:28:21.00028+00
1	train/loss	540	0.10564655850867967	144	4	2027-01-02 10:28:21.019919+00
1	train/accuracy	540	0.972972972972973	145	4	2027-01-02 10:28:21.019919+00
1	train/lr	540	0.001	146	4	2027-01-02 10:28:21.019919+00
1	train/loss	560	0.10098354206294627	147	4	2027-01-02 10:28:21.051976+00
1	train/accuracy	560	0.972972972972973	148	4	2027-01-02 10:28:21.051976+00
1	train/lr	560	0.001	149	4	2027-01-02 10:28:21.051976+00
1	train/loss	580	0.09691002854221575	150	4	2027-01-02 10:28:21.077535+00
1	train/accuracy	580	0.972972972972973	151	4	2027-01-02 10:28:21.077535+00
1	train/lr	580	0.001	152	4	2027-01-02 10:28:21.077535+00
1	train/loss	600	0.0933168864733464	153	4	2027-01-02 10:28:21.112336+00
1	train/accuracy	600	0.972972972972973	154	4	2027-01-02 10:28:21.112336+00
1	train/lr	600	0.001	155	4	2027-01-02 10:28:21.112336+00
1	train/loss	620	0.09010492023584005	156	4	2027-01-02 10:28:21.132475+00
1	train/accuracy	620	0.972972972972973	157	4	2027-01-02 10:28:21.132475+00
1	train/lr	620	0.001	158	4	2027-01-02 10:28:21.132475+00
1	train/loss	640	0.0872738437878119	159	4	2027-01-02 10:28:21.156965+00
1	train/accuracy	640	0.972972972972973	160	4	2027-01-02 10:28:21.156965+00
1	train/lr	640	0.001	161	4	2027-01-02 10:28:21.156965+00
1	train/loss	660	0.08476334669300027	162	4	2027-01-02 10:28:21.186918+00
1	train/accuracy	660	0.972972972972973	163	4	2027-01-02 10:28:21.186918+00
1	train/lr	660	0.001	164	4	2027-01-02 10:28:21.186918+00
1	train/loss	680	0.08251827824357394	165	4	2027-01-02 10:28:21.217951+00
1	train/accuracy	680	0.972972972972973	166	4	2027-01-02 10:28:21.217951+00
1	train/lr	680	0.001	167	4	2027-01-02 10:28:21.217951+00
1	train/loss	700	0.08045682472151679	168	4	2027-01-02 10:28:21.243018+00
1	train/accuracy	700	0.972972972972973	169	4	2027-01-02 10:28:21.243018+00
1	train/lr	700	0.001	170	4	2027-01-02 10:28:21.243018+00
1	train/loss	720	0.07858333097317734	171	4	2027-01-02 10:28:21.265576+00
1	train/accuracy	720	0.972972972972973	172	4	2027-01-02 10:28:21.265576+00
1	train/lr	720	0.001	173	4	2027-01-02 10:28:21.265576+00
1	train/loss	740	0.07688970375504042	174	4	2027-01-02 10:28:21.293636+00
1	train/accuracy	740	0.972972972972973	175	4	2027-01-02 10:28:21.293636+00
1	train/lr	740	0.001	176	4	2027-01-02 10:28:21.293636+00
1	train/loss	760	0.0754052891421157	177	4	2027-01-02 10:28:21.313138+00
1	train/accuracy	760	0.972972972972973	178	4	2027-01-02 10:28:21.313138+00
1	train/lr	760	0.001	179	4	2027-01-02 10:28:21.313138+00
1	train/loss	780	0.07407687624564042	180	4	2027-01-02 10:28:21.332614+00
1	train/accuracy	780	0.972972972972973	181	4	2027-01-02 10:28:21.332614+00
1	train/lr	780	0.001	182	4	2027-01-02 10:28:21.332614+00
1	train/loss	800	0.07279332133161055	183	4	2027-01-02 10:28:21.357701+00
1	train/accuracy	800	0.972972972972973	184	4	2027-01-02 10:28:21.357701+00
1	train/lr	800	0.001	185	4	2027-01-02 10:28:21.357701+00
1	train/loss	820	0.0716166969237698	186	4	2027-01-02 10:28:21.379979+00
1	train/accuracy	820	0.972972972972973	187	4	2027-01-02 10:28:21.379979+00
1	train/lr	820	0.001	188	4	2027-01-02 10:28:21.379979+00
1	train/loss	840	0.07058481011237647	189	4	2027-01-02 10:28:21.40474+00
1	train/accuracy	840	0.972972972972973	190	4	2027-01-02 10:28:21.40474+00
1	train/lr	840	0.001	191	4	2027-01-02 10:28:21.40474+00
1	train/loss	1700	0.026126858967079503	318	4	2027-01-02 10:28:22.455745+00
1	train/accuracy	1700	1	319	4	2027-01-02 10:28:22.455745+00
1	train/lr	1700	0.001	320	4	2027-01-02 10:28:22.455745+00
1	train/loss	1720	0.025823492682664782	321	4	2027-01-02 10:28:22.478933+00
1	train/accuracy	1720	1	322	4	2027-01-02 10:28:22.478933+00
1	train/lr	1720	0.001	323	4	2027-01-02 10:28:22.478933+00
1	train/loss	1740	0.02551257423427258	324	4	2027-01-02 10:28:22.501172+00
1	train/accuracy	1740	1	325	4	2027-01-02 10:28:22.501172+00
1	train/lr	1740	0.001	326	4	2027-01-02 10:28:22.501172+00
1	train/loss	1760	0.025208564871620084	327	4	2027-01-02 10:28:22.528289+00
1	train/accuracy	1760	1	328	4	2027-01-02 10:28:22.528289+00
1	train/lr	1760	0.001	329	4	2027-01-02 10:28:22.528289+00
1	train/loss	1780	0.024919650183889915	330	4	2027-01-02 10:28:22.550069+00
1	train/accuracy	1780	1	331	4	2027-01-02 10:28:22.550069+00
1	train/lr	1780	0.001	332	4	2027-01-02 10:28:22.550069+00
1	train/loss	1800	0.024653992256955116	333	4	2027-01-02 10:28:22.581937+00
1	train/accuracy	1800	1	334	4	2027-01-02 10:28:22.581937+00
1	train/lr	1800	0.001	335	4	2027-01-02 10:28:22.581937+00
1	train/loss	1820	0.024375994312199386	336	4	2027-01-02 10:28:22.606257+00
1	train/accuracy	1820	1	337	4	2027-01-02 10:28:22.606257+00
1	train/lr	1820	0.001	338	4	2027-01-02 10:28:22.606257+00
1	train/loss	1840	0.0241193432688109	339	4	2027-01-02 10:28:22.637128+00
1	train/accuracy	1840	1	340	4	2027-01-02 10:28:22.637128+00
1	train/lr	1840	0.001	341	4	2027-01-02 10:28:22.637128+00
1	train/loss	1860	0.02385975676274078	342	4	2027-01-02 10:28:22.658561+00
1	train/accuracy	1860	1	343	4	2027-01-02 10:28:22.658561+00
1	train/lr	1860	0.001	344	4	2027-01-02 10:28:22.658561+00
1	train/loss	1880	0.02358580121418109	345	4	2027-01-02 10:28:22.689835+00
1	train/accuracy	1880	1	346	4	2027-01-02 10:28:22.689835+00
1	train/lr	1880	0.001	347	4	2027-01-02 10:28:22.689835+00
1	train/loss	1900	0.023316472705856368	348	4	2027-01-02 10:28:22.712449+00
1	train/accuracy	1900	1	349	4	2027-01-02 10:28:22.712449+00
1	train/lr	1900	0.001	350	4	2027-01-02 10:28:22.712449+00
1	train/loss	1920	0.02305291104130447	351	4	2027-01-02 10:28:22.735202+00
1	train/accuracy	1920	1	352	4	2027-01-02 10:28:22.735202+00
1	train/lr	1920	0.001	353	4	2027-01-02 10:28:22.735202+00
1	train/loss	1940	0.02280590822605567	354	4	2027-01-02 10:28:22.762258+00
1	train/accuracy	1940	1	355	4	2027-01-02 10:28:22.762258+00
1	train/lr	1940	0.001	356	4	2027-01-02 10:28:22.762258+00
1	train/loss	1960	0.022551415003584447	357	4	2027-01-02 10:28:22.785012+00
1	train/accuracy	1960	1	358	4	2027-01-02 10:28:22.785012+00
1	train/lr	1960	0.001	359	4	2027-01-02 10:28:22.785012+00
1	train/loss	1980	0.02231588923825404	360	4	2027-01-02 10:28:22.81134+00
1	train/accuracy	1980	1	361	4	2027-01-02 10:28:22.81134+00
1	train/lr	1980	0.001	362	4	2027-01-02 10:28:22.81134+00
1	train/loss	2000	0.022060653647860966	363	4	2027-01-02 10:28:22.833997+00
1	train/accuracy	2000	1	364	4	2027-01-02 10:28:22.833997+00
1	train/lr	2000	0.001	365	4	2027-01-02 10:28:22.833997+00
1	train/loss	2020	0.021828168474540516	366	4	2027-01-02 10:28:22.858128+00
1	train/accuracy	2020	1	367	4	2027-01-02 10:28:22.858128+00
1	train/lr	2020	0.001	368	4	2027-01-02 10:28:22.858128+00
1	train/loss	2040	0.02158309334284953	369	4	2027-01-02 10:28:22.899033+00
1	train/accuracy	2040	1	370	4	2027-01-02 10:28:22.899033+00
1	train/lr	2040	0.001	371	4	2027-01-02 10:28:22.899033+00
1	train/loss	2060	0.021355224537310768	372	4	2027-01-02 10:28:22.930406+00
1	train/accuracy	2060	1	373	4	2027-01-02 10:28:22.930406+00
1	train/lr	2060	0.001	374	4	2027-01-02 10:28:22.930406+00
1	train/loss	2080	0.021121903744249326	375	4	2027-01-02 10:28:22.983025+00
1	train/accuracy	2080	1	376	4	2027-01-02 10:28:22.983025+00
1	train/lr	2080	0.001	377	4	2027-01-02 10:28:22.983025+00
1	train/loss	2100	0.020884007221792598	378	4	2027-01-02 10:28:23.00783+00
1	train/accuracy	2100	1	379	4	2027-01-02 10:28:23.00783+00
1	train/lr	2100	0.001	380	4	2027-01-02 10:28:23.00783+00
1	train/loss	2120	0.020664725295343512	381	4	2027-01-02 10:28:23.032149+00
1	train/accuracy	2120	1	382	4	2027-01-02 10:28:23.032149+00
1	train/lr	2120	0.001	383	4	2027-01-02 10:28:23.032149+00
1	train/loss	2140	0.020443579090784328	384	4	2027-01-02 10:28:23.078084+00
1	train/accuracy	2140	1	385	4	2027-01-02 10:28:23.078084+00
1	train/lr	2140	0.001	386	4	2027-01-02 10:28:23.078084+00
1	train/loss	2160	0.020226246425630274	387	4	2027-01-02 10:28:23.121381+00
1	train/accuracy	2160	1	388	4	2027-01-02 10:28:23.121381+00
1	train/lr	2160	0.001	389	4	2027-01-02 10:28:23.121381+00
1	train/loss	2180	0.01999620844710719	390	4	2027-01-02 10:28:23.157759+00
1	train/accuracy	2180	1	391	4	2027-01-02 10:28:23.157759+00
1	train/lr	2180	0.001	392	4	2027-01-02 10:28:23.157759+00
1	train/loss	2200	0.019780541713525716	393	4	2027-01-02 10:28:23.195617+00
1	train/accuracy	2200	1	394	4	2027-01-02 10:28:23.195617+00
1	train/lr	2200	0.001	395	4	2027-01-02 10:28:23.195617+00
1	train/loss	2220	0.019555912038462388	396	4	2027-01-02 10:28:23.232858+00
1	train/accuracy	2220	1	397	4	2027-01-02 10:28:23.232858+00
1	train/lr	2220	0.001	398	4	2027-01-02 10:28:23.232858+00
1	train/loss	2240	0.019329489545418403	399	4	2027-01-02 10:28:23.254668+00
1	train/accuracy	2240	1	400	4	2027-01-02 10:28:23.254668+00
1	train/lr	2240	0.001	401	4	2027-01-02 10:28:23.254668+00
1	train/loss	2260	0.019109506506120432	402	4	2027-01-02 10:28:23.277567+00
1	train/accuracy	2260	1	403	4	2027-01-02 10:28:23.277567+00
1	train/lr	2260	0.001	404	4	2027-01-02 10:28:23.277567+00
1	train/loss	2280	0.018899367137409345	405	4	2027-01-02 10:28:23.300663+00
1	train/accuracy	2280	1	406	4	2027-01-02 10:28:23.300663+00
1	train/loss	860	0.0696007366216666	192	4	2027-01-02 10:28:21.427639+00
1	train/accuracy	860	0.972972972972973	193	4	2027-01-02 10:28:21.427639+00
1	train/lr	860	0.001	194	4	2027-01-02 10:28:21.427639+00
1	train/loss	880	0.06843744077392526	195	4	2027-01-02 10:28:21.457625+00
1	train/accuracy	880	0.972972972972973	196	4	2027-01-02 10:28:21.457625+00
1	train/lr	880	0.001	197	4	2027-01-02 10:28:21.457625+00
1	train/loss	900	0.06255142018198967	198	4	2027-01-02 10:28:21.482893+00
1	train/accuracy	900	0.9932432432432432	199	4	2027-01-02 10:28:21.482893+00
1	train/lr	900	0.001	200	4	2027-01-02 10:28:21.482893+00
1	train/loss	920	0.05587108083371375	201	4	2027-01-02 10:28:21.505876+00
1	train/accuracy	920	1	202	4	2027-01-02 10:28:21.505876+00
1	train/lr	920	0.001	203	4	2027-01-02 10:28:21.505876+00
1	train/loss	940	0.0514531107367696	204	4	2027-01-02 10:28:21.530309+00
1	train/accuracy	940	1	205	4	2027-01-02 10:28:21.530309+00
1	train/lr	940	0.001	206	4	2027-01-02 10:28:21.530309+00
1	train/loss	960	0.04837607129200085	207	4	2027-01-02 10:28:21.556618+00
1	train/accuracy	960	1	208	4	2027-01-02 10:28:21.556618+00
1	train/lr	960	0.001	209	4	2027-01-02 10:28:21.556618+00
1	train/loss	980	0.04641996746933138	210	4	2027-01-02 10:28:21.577866+00
1	train/accuracy	980	1	211	4	2027-01-02 10:28:21.577866+00
1	train/lr	980	0.001	212	4	2027-01-02 10:28:21.577866+00
1	train/loss	1000	0.04493064050738876	213	4	2027-01-02 10:28:21.604291+00
1	train/accuracy	1000	1	214	4	2027-01-02 10:28:21.604291+00
1	train/lr	1000	0.001	215	4	2027-01-02 10:28:21.604291+00
1	train/loss	1020	0.043644472201531	216	4	2027-01-02 10:28:21.626339+00
1	train/accuracy	1020	1	217	4	2027-01-02 10:28:21.626339+00
1	train/lr	1020	0.001	218	4	2027-01-02 10:28:21.626339+00
1	train/loss	1040	0.04247264546417707	219	4	2027-01-02 10:28:21.654+00
1	train/accuracy	1040	1	220	4	2027-01-02 10:28:21.654+00
1	train/lr	1040	0.001	221	4	2027-01-02 10:28:21.654+00
1	train/loss	1060	0.041417430658396835	222	4	2027-01-02 10:28:21.678405+00
1	train/accuracy	1060	1	223	4	2027-01-02 10:28:21.678405+00
1	train/lr	1060	0.001	224	4	2027-01-02 10:28:21.678405+00
1	train/loss	1080	0.040522682983931656	225	4	2027-01-02 10:28:21.707454+00
1	train/accuracy	1080	1	226	4	2027-01-02 10:28:21.707454+00
1	train/lr	1080	0.001	227	4	2027-01-02 10:28:21.707454+00
1	train/loss	1100	0.03968924183297802	228	4	2027-01-02 10:28:21.732431+00
1	train/accuracy	1100	1	229	4	2027-01-02 10:28:21.732431+00
1	train/lr	1100	0.001	230	4	2027-01-02 10:28:21.732431+00
1	train/loss	1120	0.03894477682439862	231	4	2027-01-02 10:28:21.755014+00
1	train/accuracy	1120	1	232	4	2027-01-02 10:28:21.755014+00
1	train/lr	1120	0.001	233	4	2027-01-02 10:28:21.755014+00
1	train/loss	1140	0.03822438997795453	234	4	2027-01-02 10:28:21.782176+00
1	train/accuracy	1140	1	235	4	2027-01-02 10:28:21.782176+00
1	train/lr	1140	0.001	236	4	2027-01-02 10:28:21.782176+00
1	train/loss	1160	0.0375702075811254	237	4	2027-01-02 10:28:21.809854+00
1	train/accuracy	1160	1	238	4	2027-01-02 10:28:21.809854+00
1	train/lr	1160	0.001	239	4	2027-01-02 10:28:21.809854+00
1	train/loss	1180	0.03694152051733958	240	4	2027-01-02 10:28:21.83307+00
1	train/accuracy	1180	1	241	4	2027-01-02 10:28:21.83307+00
1	train/lr	1180	0.001	242	4	2027-01-02 10:28:21.83307+00
1	train/loss	1200	0.03632901873238183	243	4	2027-01-02 10:28:21.855371+00
1	train/accuracy	1200	1	244	4	2027-01-02 10:28:21.855371+00
1	train/lr	1200	0.001	245	4	2027-01-02 10:28:21.855371+00
1	train/loss	1220	0.035731753133036	246	4	2027-01-02 10:28:21.891345+00
1	train/accuracy	1220	1	247	4	2027-01-02 10:28:21.891345+00
1	train/lr	1220	0.001	248	4	2027-01-02 10:28:21.891345+00
1	train/loss	1240	0.0351497964631464	249	4	2027-01-02 10:28:21.916065+00
1	train/accuracy	1240	1	250	4	2027-01-02 10:28:21.916065+00
1	train/lr	1240	0.001	251	4	2027-01-02 10:28:21.916065+00
1	train/loss	1260	0.034598764132809	252	4	2027-01-02 10:28:21.947607+00
1	train/accuracy	1260	1	253	4	2027-01-02 10:28:21.947607+00
1	train/lr	1260	0.001	254	4	2027-01-02 10:28:21.947607+00
1	train/loss	1280	0.03408575674669968	255	4	2027-01-02 10:28:21.968192+00
1	train/accuracy	1280	1	256	4	2027-01-02 10:28:21.968192+00
1	train/lr	1280	0.001	257	4	2027-01-02 10:28:21.968192+00
1	train/loss	1300	0.033596127268833084	258	4	2027-01-02 10:28:21.999668+00
1	train/accuracy	1300	1	259	4	2027-01-02 10:28:21.999668+00
1	train/lr	1300	0.001	260	4	2027-01-02 10:28:21.999668+00
1	train/loss	1320	0.03309297069554796	261	4	2027-01-02 10:28:22.01853+00
1	train/accuracy	1320	1	262	4	2027-01-02 10:28:22.01853+00
1	train/lr	1320	0.001	263	4	2027-01-02 10:28:22.01853+00
1	train/loss	1340	0.032615387560548006	264	4	2027-01-02 10:28:22.038261+00
1	train/accuracy	1340	1	265	4	2027-01-02 10:28:22.038261+00
1	train/lr	1340	0.001	266	4	2027-01-02 10:28:22.038261+00
1	train/loss	1360	0.03217644143748928	267	4	2027-01-02 10:28:22.057695+00
1	train/accuracy	1360	1	268	4	2027-01-02 10:28:22.057695+00
1	train/lr	1360	0.001	269	4	2027-01-02 10:28:22.057695+00
1	train/loss	1380	0.03174797785342545	270	4	2027-01-02 10:28:22.081303+00
1	train/accuracy	1380	1	271	4	2027-01-02 10:28:22.081303+00
1	train/lr	1380	0.001	272	4	2027-01-02 10:28:22.081303+00
1	train/loss	1400	0.03132881406644309	273	4	2027-01-02 10:28:22.101161+00
1	train/accuracy	1400	1	274	4	2027-01-02 10:28:22.101161+00
1	train/lr	1400	0.001	275	4	2027-01-02 10:28:22.101161+00
1	train/loss	1420	0.030929170699941146	276	4	2027-01-02 10:28:22.120077+00
1	train/accuracy	1420	1	277	4	2027-01-02 10:28:22.120077+00
1	train/lr	1420	0.001	278	4	2027-01-02 10:28:22.120077+00
1	train/loss	1440	0.03056234904137012	279	4	2027-01-02 10:28:22.139357+00
1	train/accuracy	1440	1	280	4	2027-01-02 10:28:22.139357+00
1	train/lr	1440	0.001	281	4	2027-01-02 10:28:22.139357+00
1	train/loss	1460	0.03017713176086545	282	4	2027-01-02 10:28:22.162378+00
1	train/accuracy	1460	1	283	4	2027-01-02 10:28:22.162378+00
1	train/lr	1460	0.001	284	4	2027-01-02 10:28:22.162378+00
1	train/loss	1480	0.029784342085288185	285	4	2027-01-02 10:28:22.184221+00
1	train/accuracy	1480	1	286	4	2027-01-02 10:28:22.184221+00
1	train/lr	1480	0.001	287	4	2027-01-02 10:28:22.184221+00
1	train/loss	1500	0.029406466194101283	288	4	2027-01-02 10:28:22.208777+00
1	train/accuracy	1500	1	289	4	2027-01-02 10:28:22.208777+00
1	train/lr	1500	0.001	290	4	2027-01-02 10:28:22.208777+00
1	train/loss	1520	0.02906674108895901	291	4	2027-01-02 10:28:22.237193+00
1	train/accuracy	1520	1	292	4	2027-01-02 10:28:22.237193+00
1	train/lr	1520	0.001	293	4	2027-01-02 10:28:22.237193+00
1	train/loss	1540	0.028710598188981012	294	4	2027-01-02 10:28:22.260995+00
1	train/accuracy	1540	1	295	4	2027-01-02 10:28:22.260995+00
1	train/lr	1540	0.001	296	4	2027-01-02 10:28:22.260995+00
1	train/loss	1560	0.02837406242316639	297	4	2027-01-02 10:28:22.284533+00
1	train/accuracy	1560	1	298	4	2027-01-02 10:28:22.284533+00
1	train/lr	1560	0.001	299	4	2027-01-02 10:28:22.284533+00
1	train/loss	1580	0.02804660422073023	300	4	2027-01-02 10:28:22.307729+00
1	train/accuracy	1580	1	301	4	2027-01-02 10:28:22.307729+00
1	train/lr	1580	0.001	302	4	2027-01-02 10:28:22.307729+00
1	train/loss	1600	0.027700661517981742	303	4	2027-01-02 10:28:22.3346+00
1	train/accuracy	1600	1	304	4	2027-01-02 10:28:22.3346+00
1	train/lr	1600	0.001	305	4	2027-01-02 10:28:22.3346+00
1	train/loss	1620	0.027386565799699038	306	4	2027-01-02 10:28:22.357817+00
1	train/accuracy	1620	1	307	4	2027-01-02 10:28:22.357817+00
1	train/lr	1620	0.001	308	4	2027-01-02 10:28:22.357817+00
1	train/loss	1640	0.02707022539264447	309	4	2027-01-02 10:28:22.379812+00
1	train/accuracy	1640	1	310	4	2027-01-02 10:28:22.379812+00
1	train/lr	1640	0.001	311	4	2027-01-02 10:28:22.379812+00
1	train/loss	1660	0.026744036331168702	312	4	2027-01-02 10:28:22.405973+00
1	train/accuracy	1660	1	313	4	2027-01-02 10:28:22.405973+00
1	train/lr	1660	0.001	314	4	2027-01-02 10:28:22.405973+00
1	train/loss	1680	0.026428057082198763	315	4	2027-01-02 10:28:22.428439+00
1	train/accuracy	1680	1	316	4	2027-01-02 10:28:22.428439+00
1	train/lr	1680	0.001	317	4	2027-01-02 10:28:22.428439+00
1	train/lr	2280	0.001	407	4	2027-01-02 10:28:23.300663+00
1	train/loss	2300	0.01870390640987033	408	4	2027-01-02 10:28:23.326855+00
1	train/accuracy	2300	1	409	4	2027-01-02 10:28:23.326855+00
1	train/lr	2300	0.001	410	4	2027-01-02 10:28:23.326855+00
1	train/loss	2320	0.01851051117960565	411	4	2027-01-02 10:28:23.358492+00
1	train/accuracy	2320	1	412	4	2027-01-02 10:28:23.358492+00
1	train/lr	2320	0.001	413	4	2027-01-02 10:28:23.358492+00
1	train/loss	2340	0.01831367873662227	414	4	2027-01-02 10:28:23.397025+00
1	train/accuracy	2340	1	415	4	2027-01-02 10:28:23.397025+00
1	train/lr	2340	0.001	416	4	2027-01-02 10:28:23.397025+00
1	train/loss	2360	0.018118316697812564	417	4	2027-01-02 10:28:23.442178+00
1	train/accuracy	2360	1	418	4	2027-01-02 10:28:23.442178+00
1	train/lr	2360	0.001	419	4	2027-01-02 10:28:23.442178+00
1	train/loss	4840	0.005146086273393971	789	4	2027-01-02 10:28:27.599431+00
1	train/accuracy	4840	1	790	4	2027-01-02 10:28:27.599431+00
1	train/lr	4840	0.001	791	4	2027-01-02 10:28:27.599431+00
1	train/loss	4860	0.0050993810094754535	792	4	2027-01-02 10:28:27.637335+00
1	train/accuracy	4860	1	793	4	2027-01-02 10:28:27.637335+00
1	train/lr	4860	0.001	794	4	2027-01-02 10:28:27.637335+00
1	train/loss	4880	0.005050658470969899	795	4	2027-01-02 10:28:27.669857+00
1	train/accuracy	4880	1	796	4	2027-01-02 10:28:27.669857+00
1	train/lr	4880	0.001	797	4	2027-01-02 10:28:27.669857+00
1	train/loss	4900	0.005003150116740349	798	4	2027-01-02 10:28:27.70909+00
1	train/accuracy	4900	1	799	4	2027-01-02 10:28:27.70909+00
1	train/lr	4900	0.001	800	4	2027-01-02 10:28:27.70909+00
1	train/loss	4920	0.004956508254336596	801	4	2027-01-02 10:28:27.749239+00
1	train/accuracy	4920	1	802	4	2027-01-02 10:28:27.749239+00
1	train/lr	4920	0.001	803	4	2027-01-02 10:28:27.749239+00
1	train/loss	4940	0.004911260588513058	804	4	2027-01-02 10:28:27.792533+00
1	train/accuracy	4940	1	805	4	2027-01-02 10:28:27.792533+00
1	train/lr	4940	0.001	806	4	2027-01-02 10:28:27.792533+00
1	train/loss	4960	0.0048627732636256	807	4	2027-01-02 10:28:27.833474+00
1	train/accuracy	4960	1	808	4	2027-01-02 10:28:27.833474+00
1	train/lr	4960	0.001	809	4	2027-01-02 10:28:27.833474+00
1	train/loss	4980	0.004815590525410969	810	4	2027-01-02 10:28:27.868509+00
1	train/accuracy	4980	1	811	4	2027-01-02 10:28:27.868509+00
1	train/lr	4980	0.001	812	4	2027-01-02 10:28:27.868509+00
1	train/loss	5000	0.004767311423091922	813	4	2027-01-02 10:28:27.915059+00
1	train/accuracy	5000	1	814	4	2027-01-02 10:28:27.915059+00
1	train/lr	5000	0.001	815	4	2027-01-02 10:28:27.915059+00
1	train/loss	5020	0.004722762490289185	816	4	2027-01-02 10:28:27.962795+00
1	train/accuracy	5020	1	817	4	2027-01-02 10:28:27.962795+00
1	train/lr	5020	0.001	818	4	2027-01-02 10:28:27.962795+00
1	train/loss	5040	0.004676548833919475	819	4	2027-01-02 10:28:28.001224+00
1	train/accuracy	5040	1	820	4	2027-01-02 10:28:28.001224+00
1	train/lr	5040	0.001	821	4	2027-01-02 10:28:28.001224+00
1	train/loss	5060	0.004631804301941491	822	4	2027-01-02 10:28:28.057534+00
1	train/accuracy	5060	1	823	4	2027-01-02 10:28:28.057534+00
1	train/lr	5060	0.001	824	4	2027-01-02 10:28:28.057534+00
1	train/loss	5080	0.004588111307679651	825	4	2027-01-02 10:28:28.103056+00
1	train/accuracy	5080	1	826	4	2027-01-02 10:28:28.103056+00
1	train/lr	5080	0.001	827	4	2027-01-02 10:28:28.103056+00
1	train/loss	5100	0.004543250402659052	828	4	2027-01-02 10:28:28.141086+00
1	train/accuracy	5100	1	829	4	2027-01-02 10:28:28.141086+00
1	train/lr	5100	0.001	830	4	2027-01-02 10:28:28.141086+00
1	train/loss	5120	0.00449972297536914	831	4	2027-01-02 10:28:28.176719+00
1	train/accuracy	5120	1	832	4	2027-01-02 10:28:28.176719+00
1	train/lr	5120	0.001	833	4	2027-01-02 10:28:28.176719+00
1	train/loss	5140	0.0044582255268815554	834	4	2027-01-02 10:28:28.242929+00
1	train/accuracy	5140	1	835	4	2027-01-02 10:28:28.242929+00
1	train/lr	5140	0.001	836	4	2027-01-02 10:28:28.242929+00
1	train/loss	5160	0.004416848027864723	837	4	2027-01-02 10:28:28.299178+00
1	train/accuracy	5160	1	838	4	2027-01-02 10:28:28.299178+00
1	train/lr	5160	0.001	839	4	2027-01-02 10:28:28.299178+00
1	train/loss	5180	0.0043720053611134456	840	4	2027-01-02 10:28:28.348272+00
1	train/accuracy	5180	1	841	4	2027-01-02 10:28:28.348272+00
1	train/lr	5180	0.001	842	4	2027-01-02 10:28:28.348272+00
1	train/loss	5200	0.004327457590497451	843	4	2027-01-02 10:28:28.380818+00
1	train/accuracy	5200	1	844	4	2027-01-02 10:28:28.380818+00
1	train/lr	5200	0.001	845	4	2027-01-02 10:28:28.380818+00
1	train/loss	5220	0.004285795215322208	846	4	2027-01-02 10:28:28.41609+00
1	train/accuracy	5220	1	847	4	2027-01-02 10:28:28.41609+00
1	train/lr	5220	0.001	848	4	2027-01-02 10:28:28.41609+00
1	train/loss	5240	0.004244266796032773	849	4	2027-01-02 10:28:28.450431+00
1	train/accuracy	5240	1	850	4	2027-01-02 10:28:28.450431+00
1	train/lr	5240	0.001	851	4	2027-01-02 10:28:28.450431+00
1	train/loss	5260	0.00420445269382735	852	4	2027-01-02 10:28:28.478296+00
1	train/accuracy	5260	1	853	4	2027-01-02 10:28:28.478296+00
1	train/lr	5260	0.001	854	4	2027-01-02 10:28:28.478296+00
1	train/loss	5280	0.004164656127073072	855	4	2027-01-02 10:28:28.502308+00
1	train/accuracy	5280	1	856	4	2027-01-02 10:28:28.502308+00
1	train/lr	5280	0.001	857	4	2027-01-02 10:28:28.502308+00
1	train/loss	5300	0.004124386934563518	858	4	2027-01-02 10:28:28.541106+00
1	train/accuracy	5300	1	859	4	2027-01-02 10:28:28.541106+00
1	train/lr	5300	0.001	860	4	2027-01-02 10:28:28.541106+00
1	train/loss	5320	0.004086485709932104	861	4	2027-01-02 10:28:28.571693+00
1	train/accuracy	5320	1	862	4	2027-01-02 10:28:28.571693+00
1	train/lr	5320	0.001	863	4	2027-01-02 10:28:28.571693+00
1	train/loss	5340	0.004049121522552309	864	4	2027-01-02 10:28:28.613499+00
1	train/accuracy	5340	1	865	4	2027-01-02 10:28:28.613499+00
1	train/lr	5340	0.001	866	4	2027-01-02 10:28:28.613499+00
1	train/loss	5360	0.004011576687303573	867	4	2027-01-02 10:28:28.656532+00
1	train/accuracy	5360	1	868	4	2027-01-02 10:28:28.656532+00
1	train/lr	5360	0.001	869	4	2027-01-02 10:28:28.656532+00
1	train/loss	2380	0.017918215693301848	420	4	2027-01-02 10:28:23.471854+00
1	train/accuracy	2380	1	421	4	2027-01-02 10:28:23.471854+00
1	train/lr	2380	0.001	422	4	2027-01-02 10:28:23.471854+00
1	train/loss	2400	0.017719540188114183	423	4	2027-01-02 10:28:23.497773+00
1	train/accuracy	2400	1	424	4	2027-01-02 10:28:23.497773+00
1	train/lr	2400	0.001	425	4	2027-01-02 10:28:23.497773+00
1	train/loss	2420	0.017522660011702496	426	4	2027-01-02 10:28:23.520792+00
1	train/accuracy	2420	1	427	4	2027-01-02 10:28:23.520792+00
1	train/lr	2420	0.001	428	4	2027-01-02 10:28:23.520792+00
1	train/loss	2440	0.017326691178479105	429	4	2027-01-02 10:28:23.541835+00
1	train/accuracy	2440	1	430	4	2027-01-02 10:28:23.541835+00
1	train/lr	2440	0.001	431	4	2027-01-02 10:28:23.541835+00
1	train/loss	2460	0.01714272067152165	432	4	2027-01-02 10:28:23.569325+00
1	train/accuracy	2460	1	433	4	2027-01-02 10:28:23.569325+00
1	train/lr	2460	0.001	434	4	2027-01-02 10:28:23.569325+00
1	train/loss	2480	0.016957456994852103	435	4	2027-01-02 10:28:23.591965+00
1	train/accuracy	2480	1	436	4	2027-01-02 10:28:23.591965+00
1	train/lr	2480	0.001	437	4	2027-01-02 10:28:23.591965+00
1	train/loss	2500	0.01676790551534174	438	4	2027-01-02 10:28:23.62092+00
1	train/accuracy	2500	1	439	4	2027-01-02 10:28:23.62092+00
1	train/lr	2500	0.001	440	4	2027-01-02 10:28:23.62092+00
1	train/loss	2520	0.016580644831363414	441	4	2027-01-02 10:28:23.654029+00
1	train/accuracy	2520	1	442	4	2027-01-02 10:28:23.654029+00
1	train/lr	2520	0.001	443	4	2027-01-02 10:28:23.654029+00
1	train/loss	2540	0.01640095899661852	444	4	2027-01-02 10:28:23.690896+00
1	train/accuracy	2540	1	445	4	2027-01-02 10:28:23.690896+00
1	train/lr	2540	0.001	446	4	2027-01-02 10:28:23.690896+00
1	train/loss	2560	0.016223405201516643	447	4	2027-01-02 10:28:23.725375+00
1	train/accuracy	2560	1	448	4	2027-01-02 10:28:23.725375+00
1	train/lr	2560	0.001	449	4	2027-01-02 10:28:23.725375+00
1	train/loss	2580	0.016054415603394847	450	4	2027-01-02 10:28:23.754797+00
1	train/accuracy	2580	1	451	4	2027-01-02 10:28:23.754797+00
1	train/lr	2580	0.001	452	4	2027-01-02 10:28:23.754797+00
1	train/loss	2600	0.015882264586744476	453	4	2027-01-02 10:28:23.779363+00
1	train/accuracy	2600	1	454	4	2027-01-02 10:28:23.779363+00
1	train/lr	2600	0.001	455	4	2027-01-02 10:28:23.779363+00
1	train/loss	2620	0.01571719003904208	456	4	2027-01-02 10:28:23.817282+00
1	train/accuracy	2620	1	457	4	2027-01-02 10:28:23.817282+00
1	train/lr	2620	0.001	458	4	2027-01-02 10:28:23.817282+00
1	train/loss	2640	0.015555014975394148	459	4	2027-01-02 10:28:23.841866+00
1	train/accuracy	2640	1	460	4	2027-01-02 10:28:23.841866+00
1	train/lr	2640	0.001	461	4	2027-01-02 10:28:23.841866+00
1	train/loss	2660	0.015390258156568618	462	4	2027-01-02 10:28:23.873781+00
1	train/accuracy	2660	1	463	4	2027-01-02 10:28:23.873781+00
1	train/lr	2660	0.001	464	4	2027-01-02 10:28:23.873781+00
1	train/loss	2680	0.015230351259831238	465	4	2027-01-02 10:28:23.898478+00
1	train/accuracy	2680	1	466	4	2027-01-02 10:28:23.898478+00
1	train/lr	2680	0.001	467	4	2027-01-02 10:28:23.898478+00
1	train/loss	2700	0.015071022613729173	468	4	2027-01-02 10:28:23.931114+00
1	train/accuracy	2700	1	469	4	2027-01-02 10:28:23.931114+00
1	train/lr	2700	0.001	470	4	2027-01-02 10:28:23.931114+00
1	train/loss	2720	0.014910189820315084	471	4	2027-01-02 10:28:23.957571+00
1	train/accuracy	2720	1	472	4	2027-01-02 10:28:23.957571+00
1	train/lr	2720	0.001	473	4	2027-01-02 10:28:23.957571+00
1	train/loss	2740	0.014753419971974517	474	4	2027-01-02 10:28:23.976602+00
1	train/accuracy	2740	1	475	4	2027-01-02 10:28:23.976602+00
1	train/lr	2740	0.001	476	4	2027-01-02 10:28:23.976602+00
1	train/loss	2760	0.014595092689568127	477	4	2027-01-02 10:28:23.996642+00
1	train/accuracy	2760	1	478	4	2027-01-02 10:28:23.996642+00
1	train/lr	2760	0.001	479	4	2027-01-02 10:28:23.996642+00
1	train/loss	2780	0.01444363860237236	480	4	2027-01-02 10:28:24.023514+00
1	train/accuracy	2780	1	481	4	2027-01-02 10:28:24.023514+00
1	train/lr	2780	0.001	482	4	2027-01-02 10:28:24.023514+00
1	train/loss	2800	0.0142909041668817	483	4	2027-01-02 10:28:24.068866+00
1	train/accuracy	2800	1	484	4	2027-01-02 10:28:24.068866+00
1	train/lr	2800	0.001	485	4	2027-01-02 10:28:24.068866+00
1	train/loss	2820	0.014138479547172383	486	4	2027-01-02 10:28:24.095433+00
1	train/accuracy	2820	1	487	4	2027-01-02 10:28:24.095433+00
1	train/lr	2820	0.001	488	4	2027-01-02 10:28:24.095433+00
1	train/loss	2840	0.01397413993254304	489	4	2027-01-02 10:28:24.127521+00
1	train/accuracy	2840	1	490	4	2027-01-02 10:28:24.127521+00
1	train/lr	2840	0.001	491	4	2027-01-02 10:28:24.127521+00
1	train/loss	2860	0.013811059484912737	492	4	2027-01-02 10:28:24.154158+00
1	train/accuracy	2860	1	493	4	2027-01-02 10:28:24.154158+00
1	train/lr	2860	0.001	494	4	2027-01-02 10:28:24.154158+00
1	train/loss	2880	0.013665199037515433	495	4	2027-01-02 10:28:24.174241+00
1	train/accuracy	2880	1	496	4	2027-01-02 10:28:24.174241+00
1	train/lr	2880	0.001	497	4	2027-01-02 10:28:24.174241+00
1	train/loss	2900	0.013518408346745009	498	4	2027-01-02 10:28:24.192989+00
1	train/accuracy	2900	1	499	4	2027-01-02 10:28:24.192989+00
1	train/lr	2900	0.001	500	4	2027-01-02 10:28:24.192989+00
1	train/loss	2920	0.01336553690143282	501	4	2027-01-02 10:28:24.21537+00
1	train/accuracy	2920	1	502	4	2027-01-02 10:28:24.21537+00
1	train/lr	2920	0.001	503	4	2027-01-02 10:28:24.21537+00
1	train/loss	2940	0.013229369015961483	504	4	2027-01-02 10:28:24.235513+00
1	train/accuracy	2940	1	505	4	2027-01-02 10:28:24.235513+00
1	train/lr	2940	0.001	506	4	2027-01-02 10:28:24.235513+00
1	train/loss	2960	0.013110086936944139	507	4	2027-01-02 10:28:24.261905+00
1	train/accuracy	2960	1	508	4	2027-01-02 10:28:24.261905+00
1	train/lr	2960	0.001	509	4	2027-01-02 10:28:24.261905+00
1	train/loss	2980	0.012977633373560133	510	4	2027-01-02 10:28:24.283249+00
1	train/accuracy	2980	1	511	4	2027-01-02 10:28:24.283249+00
1	train/lr	2980	0.001	512	4	2027-01-02 10:28:24.283249+00
1	train/loss	3000	0.012841072336242005	513	4	2027-01-02 10:28:24.302403+00
1	train/accuracy	3000	1	514	4	2027-01-02 10:28:24.302403+00
1	train/lr	3000	0.001	515	4	2027-01-02 10:28:24.302403+00
1	train/loss	3020	0.01271234592108207	516	4	2027-01-02 10:28:24.326951+00
1	train/accuracy	3020	1	517	4	2027-01-02 10:28:24.326951+00
1	train/lr	3020	0.001	518	4	2027-01-02 10:28:24.326951+00
1	train/loss	3040	0.012578943244030548	519	4	2027-01-02 10:28:24.36057+00
1	train/accuracy	3040	1	520	4	2027-01-02 10:28:24.36057+00
1	train/lr	3040	0.001	521	4	2027-01-02 10:28:24.36057+00
1	train/loss	3060	0.01245076086755993	522	4	2027-01-02 10:28:24.395801+00
1	train/accuracy	3060	1	523	4	2027-01-02 10:28:24.395801+00
1	train/lr	3060	0.001	524	4	2027-01-02 10:28:24.395801+00
1	train/loss	3080	0.012324035894503264	525	4	2027-01-02 10:28:24.422496+00
1	train/accuracy	3080	1	526	4	2027-01-02 10:28:24.422496+00
1	train/lr	3080	0.001	527	4	2027-01-02 10:28:24.422496+00
1	train/loss	3100	0.012198745229004606	528	4	2027-01-02 10:28:24.449933+00
1	train/accuracy	3100	1	529	4	2027-01-02 10:28:24.449933+00
1	train/lr	3100	0.001	530	4	2027-01-02 10:28:24.449933+00
1	train/loss	6360	0.002552229400395378	1017	4	2027-01-02 10:28:30.419532+00
1	train/accuracy	6360	1	1018	4	2027-01-02 10:28:30.419532+00
1	train/lr	6360	0.001	1019	4	2027-01-02 10:28:30.419532+00
1	train/loss	6380	0.002528717910093759	1020	4	2027-01-02 10:28:30.45812+00
1	train/accuracy	6380	1	1021	4	2027-01-02 10:28:30.45812+00
1	train/lr	6380	0.001	1022	4	2027-01-02 10:28:30.45812+00
1	train/loss	6400	0.0025053870855560024	1023	4	2027-01-02 10:28:30.507767+00
1	train/accuracy	6400	1	1024	4	2027-01-02 10:28:30.507767+00
1	train/lr	6400	0.001	1025	4	2027-01-02 10:28:30.507767+00
1	train/loss	6420	0.00248140352758472	1026	4	2027-01-02 10:28:30.545675+00
1	train/accuracy	6420	1	1027	4	2027-01-02 10:28:30.545675+00
1	train/lr	6420	0.001	1028	4	2027-01-02 10:28:30.545675+00
1	train/loss	6440	0.002460216916350308	1029	4	2027-01-02 10:28:30.588813+00
1	train/accuracy	6440	1	1030	4	2027-01-02 10:28:30.588813+00
1	train/lr	6440	0.001	1031	4	2027-01-02 10:28:30.588813+00
1	train/loss	6460	0.0024369226226259046	1032	4	2027-01-02 10:28:30.6496+00
1	train/accuracy	6460	1	1033	4	2027-01-02 10:28:30.6496+00
1	train/lr	6460	0.001	1034	4	2027-01-02 10:28:30.6496+00
1	train/loss	6480	0.002414715858616841	1035	4	2027-01-02 10:28:30.714564+00
1	train/accuracy	6480	1	1036	4	2027-01-02 10:28:30.714564+00
1	train/lr	6480	0.001	1037	4	2027-01-02 10:28:30.714564+00
1	train/loss	6500	0.002392331654649555	1038	4	2027-01-02 10:28:30.779103+00
1	train/accuracy	6500	1	1039	4	2027-01-02 10:28:30.779103+00
1	train/lr	6500	0.001	1040	4	2027-01-02 10:28:30.779103+00
1	train/loss	6520	0.002369180802299918	1041	4	2027-01-02 10:28:30.855753+00
1	train/accuracy	6520	1	1042	4	2027-01-02 10:28:30.855753+00
1	train/lr	6520	0.001	1043	4	2027-01-02 10:28:30.855753+00
1	train/loss	6540	0.0023488431049642983	1044	4	2027-01-02 10:28:30.906863+00
1	train/accuracy	6540	1	1045	4	2027-01-02 10:28:30.906863+00
1	train/lr	6540	0.001	1046	4	2027-01-02 10:28:30.906863+00
1	train/loss	6560	0.0023283386297014265	1047	4	2027-01-02 10:28:30.963363+00
1	train/accuracy	6560	1	1048	4	2027-01-02 10:28:30.963363+00
1	train/lr	6560	0.001	1049	4	2027-01-02 10:28:30.963363+00
1	train/loss	6580	0.0023085144059370724	1050	4	2027-01-02 10:28:31.01969+00
1	train/accuracy	6580	1	1051	4	2027-01-02 10:28:31.01969+00
1	train/lr	6580	0.001	1052	4	2027-01-02 10:28:31.01969+00
1	train/loss	6600	0.0022879014532254834	1053	4	2027-01-02 10:28:31.065707+00
1	train/accuracy	6600	1	1054	4	2027-01-02 10:28:31.065707+00
1	train/lr	6600	0.001	1055	4	2027-01-02 10:28:31.065707+00
1	train/loss	6620	0.0022675846292357265	1056	4	2027-01-02 10:28:31.115949+00
1	train/accuracy	6620	1	1057	4	2027-01-02 10:28:31.115949+00
1	train/lr	6620	0.001	1058	4	2027-01-02 10:28:31.115949+00
1	train/loss	6640	0.002247190646861831	1059	4	2027-01-02 10:28:31.161372+00
1	train/accuracy	6640	1	1060	4	2027-01-02 10:28:31.161372+00
1	train/lr	6640	0.001	1061	4	2027-01-02 10:28:31.161372+00
1	train/loss	6660	0.002227117810115168	1062	4	2027-01-02 10:28:31.210222+00
1	train/accuracy	6660	1	1063	4	2027-01-02 10:28:31.210222+00
1	train/lr	6660	0.001	1064	4	2027-01-02 10:28:31.210222+00
1	train/loss	6680	0.0022072243123516643	1065	4	2027-01-02 10:28:31.251798+00
1	train/accuracy	6680	1	1066	4	2027-01-02 10:28:31.251798+00
1	train/lr	6680	0.001	1067	4	2027-01-02 10:28:31.251798+00
1	train/loss	6700	0.0021867145358654043	1068	4	2027-01-02 10:28:31.286597+00
1	train/accuracy	6700	1	1069	4	2027-01-02 10:28:31.286597+00
1	train/lr	6700	0.001	1070	4	2027-01-02 10:28:31.286597+00
1	train/loss	6720	0.002167458295180286	1071	4	2027-01-02 10:28:31.32706+00
1	train/accuracy	6720	1	1072	4	2027-01-02 10:28:31.32706+00
1	train/lr	6720	0.001	1073	4	2027-01-02 10:28:31.32706+00
1	train/loss	6740	0.002148380885537827	1074	4	2027-01-02 10:28:31.375074+00
1	train/accuracy	6740	1	1075	4	2027-01-02 10:28:31.375074+00
1	train/lr	6740	0.001	1076	4	2027-01-02 10:28:31.375074+00
1	train/loss	6760	0.002129413931028024	1077	4	2027-01-02 10:28:31.442433+00
1	train/accuracy	6760	1	1078	4	2027-01-02 10:28:31.442433+00
1	train/lr	6760	0.001	1079	4	2027-01-02 10:28:31.442433+00
1	train/loss	6780	0.002109679374887098	1080	4	2027-01-02 10:28:31.505643+00
1	train/accuracy	6780	1	1081	4	2027-01-02 10:28:31.505643+00
1	train/lr	6780	0.001	1082	4	2027-01-02 10:28:31.505643+00
1	train/loss	6800	0.002092124174531499	1083	4	2027-01-02 10:28:31.548518+00
1	train/accuracy	6800	1	1084	4	2027-01-02 10:28:31.548518+00
1	train/lr	6800	0.001	1085	4	2027-01-02 10:28:31.548518+00
1	train/loss	6820	0.002073287034117793	1086	4	2027-01-02 10:28:31.605119+00
1	train/accuracy	6820	1	1087	4	2027-01-02 10:28:31.605119+00
1	train/lr	6820	0.001	1088	4	2027-01-02 10:28:31.605119+00
1	train/loss	13040	0.00014598233796941467	2019	4	2027-01-02 10:28:41.294021+00
1	train/accuracy	13040	1	2020	4	2027-01-02 10:28:41.294021+00
1	train/lr	13040	0.001	2021	4	2027-01-02 10:28:41.294021+00
1	train/loss	3120	0.01206838953736666	531	4	2027-01-02 10:28:24.485223+00
1	train/accuracy	3120	1	532	4	2027-01-02 10:28:24.485223+00
1	train/lr	3120	0.001	533	4	2027-01-02 10:28:24.485223+00
1	train/loss	3140	0.011935982019388797	534	4	2027-01-02 10:28:24.509234+00
1	train/accuracy	3140	1	535	4	2027-01-02 10:28:24.509234+00
1	train/lr	3140	0.001	536	4	2027-01-02 10:28:24.509234+00
1	train/loss	3160	0.01181632192566286	537	4	2027-01-02 10:28:24.530412+00
1	train/accuracy	3160	1	538	4	2027-01-02 10:28:24.530412+00
1	train/lr	3160	0.001	539	4	2027-01-02 10:28:24.530412+00
1	train/loss	3180	0.011699393371157852	540	4	2027-01-02 10:28:24.566098+00
1	train/accuracy	3180	1	541	4	2027-01-02 10:28:24.566098+00
1	train/lr	3180	0.001	542	4	2027-01-02 10:28:24.566098+00
1	train/loss	3200	0.011579821716893363	543	4	2027-01-02 10:28:24.592093+00
1	train/accuracy	3200	1	544	4	2027-01-02 10:28:24.592093+00
1	train/lr	3200	0.001	545	4	2027-01-02 10:28:24.592093+00
1	train/loss	3220	0.011458686090426872	546	4	2027-01-02 10:28:24.624063+00
1	train/accuracy	3220	1	547	4	2027-01-02 10:28:24.624063+00
1	train/lr	3220	0.001	548	4	2027-01-02 10:28:24.624063+00
1	train/loss	3240	0.011343931020992631	549	4	2027-01-02 10:28:24.665076+00
1	train/accuracy	3240	1	550	4	2027-01-02 10:28:24.665076+00
1	train/lr	3240	0.001	551	4	2027-01-02 10:28:24.665076+00
1	train/loss	3260	0.011231113859213184	552	4	2027-01-02 10:28:24.69561+00
1	train/accuracy	3260	1	553	4	2027-01-02 10:28:24.69561+00
1	train/lr	3260	0.001	554	4	2027-01-02 10:28:24.69561+00
1	train/loss	3280	0.011118384935528141	555	4	2027-01-02 10:28:24.717648+00
1	train/accuracy	3280	1	556	4	2027-01-02 10:28:24.717648+00
1	train/lr	3280	0.001	557	4	2027-01-02 10:28:24.717648+00
1	train/loss	3300	0.011004143120796495	558	4	2027-01-02 10:28:24.741564+00
1	train/accuracy	3300	1	559	4	2027-01-02 10:28:24.741564+00
1	train/lr	3300	0.001	560	4	2027-01-02 10:28:24.741564+00
1	train/loss	3320	0.010888467454729048	561	4	2027-01-02 10:28:24.767119+00
1	train/accuracy	3320	1	562	4	2027-01-02 10:28:24.767119+00
1	train/lr	3320	0.001	563	4	2027-01-02 10:28:24.767119+00
1	train/loss	3340	0.010779138684360864	564	4	2027-01-02 10:28:24.788225+00
1	train/accuracy	3340	1	565	4	2027-01-02 10:28:24.788225+00
1	train/lr	3340	0.001	566	4	2027-01-02 10:28:24.788225+00
1	train/loss	3360	0.010670029188544062	567	4	2027-01-02 10:28:24.811098+00
1	train/accuracy	3360	1	568	4	2027-01-02 10:28:24.811098+00
1	train/lr	3360	0.001	569	4	2027-01-02 10:28:24.811098+00
1	train/loss	3380	0.010559678810799646	570	4	2027-01-02 10:28:24.836307+00
1	train/accuracy	3380	1	571	4	2027-01-02 10:28:24.836307+00
1	train/lr	3380	0.001	572	4	2027-01-02 10:28:24.836307+00
1	train/loss	3400	0.010446148274806203	573	4	2027-01-02 10:28:24.865324+00
1	train/accuracy	3400	1	574	4	2027-01-02 10:28:24.865324+00
1	train/lr	3400	0.001	575	4	2027-01-02 10:28:24.865324+00
1	train/loss	3420	0.010337851545144175	576	4	2027-01-02 10:28:24.902753+00
1	train/accuracy	3420	1	577	4	2027-01-02 10:28:24.902753+00
1	train/lr	3420	0.001	578	4	2027-01-02 10:28:24.902753+00
1	train/loss	3440	0.010234035723024627	579	4	2027-01-02 10:28:24.923135+00
1	train/accuracy	3440	1	580	4	2027-01-02 10:28:24.923135+00
1	train/lr	3440	0.001	581	4	2027-01-02 10:28:24.923135+00
1	train/loss	3460	0.010132047863727485	582	4	2027-01-02 10:28:24.944002+00
1	train/accuracy	3460	1	583	4	2027-01-02 10:28:24.944002+00
1	train/lr	3460	0.001	584	4	2027-01-02 10:28:24.944002+00
1	train/loss	3480	0.010042780162326086	585	4	2027-01-02 10:28:24.962992+00
1	train/accuracy	3480	1	586	4	2027-01-02 10:28:24.962992+00
1	train/lr	3480	0.001	587	4	2027-01-02 10:28:24.962992+00
1	train/loss	3500	0.009950122895109392	588	4	2027-01-02 10:28:24.983251+00
1	train/accuracy	3500	1	589	4	2027-01-02 10:28:24.983251+00
1	train/lr	3500	0.001	590	4	2027-01-02 10:28:24.983251+00
1	train/loss	3520	0.009847050230648066	591	4	2027-01-02 10:28:25.020518+00
1	train/accuracy	3520	1	592	4	2027-01-02 10:28:25.020518+00
1	train/lr	3520	0.001	593	4	2027-01-02 10:28:25.020518+00
1	train/loss	3540	0.00974706669394682	594	4	2027-01-02 10:28:25.095936+00
1	train/accuracy	3540	1	595	4	2027-01-02 10:28:25.095936+00
1	train/lr	3540	0.001	596	4	2027-01-02 10:28:25.095936+00
1	train/loss	3560	0.00965435557363152	597	4	2027-01-02 10:28:25.170027+00
1	train/accuracy	3560	1	598	4	2027-01-02 10:28:25.170027+00
1	train/lr	3560	0.001	599	4	2027-01-02 10:28:25.170027+00
1	train/loss	3580	0.009562572977203573	600	4	2027-01-02 10:28:25.237614+00
1	train/accuracy	3580	1	601	4	2027-01-02 10:28:25.237614+00
1	train/lr	3580	0.001	602	4	2027-01-02 10:28:25.237614+00
1	train/loss	3600	0.009460369235131185	603	4	2027-01-02 10:28:25.308481+00
1	train/accuracy	3600	1	604	4	2027-01-02 10:28:25.308481+00
1	train/lr	3600	0.001	605	4	2027-01-02 10:28:25.308481+00
1	train/loss	3620	0.009367263551826615	606	4	2027-01-02 10:28:25.379372+00
1	train/accuracy	3620	1	607	4	2027-01-02 10:28:25.379372+00
1	train/lr	3620	0.001	608	4	2027-01-02 10:28:25.379372+00
1	train/loss	3640	0.009271445567719638	609	4	2027-01-02 10:28:25.434965+00
1	train/accuracy	3640	1	610	4	2027-01-02 10:28:25.434965+00
1	train/lr	3640	0.001	611	4	2027-01-02 10:28:25.434965+00
1	train/loss	3660	0.00917691717669997	612	4	2027-01-02 10:28:25.587063+00
1	train/accuracy	3660	1	613	4	2027-01-02 10:28:25.587063+00
1	train/lr	3660	0.001	614	4	2027-01-02 10:28:25.587063+00
1	train/loss	3680	0.009085475190265759	615	4	2027-01-02 10:28:25.682811+00
1	train/accuracy	3680	1	616	4	2027-01-02 10:28:25.682811+00
1	train/lr	3680	0.001	617	4	2027-01-02 10:28:25.682811+00
1	train/loss	3700	0.008994232565856766	618	4	2027-01-02 10:28:25.772701+00
1	train/accuracy	3700	1	619	4	2027-01-02 10:28:25.772701+00
1	train/lr	3700	0.001	620	4	2027-01-02 10:28:25.772701+00
1	train/loss	3720	0.008902129424559707	621	4	2027-01-02 10:28:25.86338+00
1	train/accuracy	3720	1	622	4	2027-01-02 10:28:25.86338+00
1	train/lr	3720	0.001	623	4	2027-01-02 10:28:25.86338+00
1	train/loss	3740	0.008811464693674163	624	4	2027-01-02 10:28:25.915623+00
1	train/accuracy	3740	1	625	4	2027-01-02 10:28:25.915623+00
1	train/lr	3740	0.001	626	4	2027-01-02 10:28:25.915623+00
1	train/loss	3760	0.008720456052263192	627	4	2027-01-02 10:28:25.94804+00
1	train/accuracy	3760	1	628	4	2027-01-02 10:28:25.94804+00
1	train/lr	3760	0.001	629	4	2027-01-02 10:28:25.94804+00
1	train/loss	3780	0.0086333904764615	630	4	2027-01-02 10:28:25.977811+00
1	train/accuracy	3780	1	631	4	2027-01-02 10:28:25.977811+00
1	train/lr	3780	0.001	632	4	2027-01-02 10:28:25.977811+00
1	train/loss	3800	0.00854877260595409	633	4	2027-01-02 10:28:26.046129+00
1	train/accuracy	3800	1	634	4	2027-01-02 10:28:26.046129+00
1	train/lr	3800	0.001	635	4	2027-01-02 10:28:26.046129+00
1	train/loss	3820	0.008461483382947138	636	4	2027-01-02 10:28:26.085489+00
1	train/accuracy	3820	1	637	4	2027-01-02 10:28:26.085489+00
1	train/lr	3820	0.001	638	4	2027-01-02 10:28:26.085489+00
1	train/loss	3840	0.00837142377025196	639	4	2027-01-02 10:28:26.125047+00
1	train/accuracy	3840	1	640	4	2027-01-02 10:28:26.125047+00
1	train/lr	3840	0.001	641	4	2027-01-02 10:28:26.125047+00
1	train/loss	3860	0.008285494710041865	642	4	2027-01-02 10:28:26.14669+00
1	train/accuracy	3860	1	643	4	2027-01-02 10:28:26.14669+00
1	train/lr	3860	0.001	644	4	2027-01-02 10:28:26.14669+00
1	train/loss	3880	0.00819527342950145	645	4	2027-01-02 10:28:26.17306+00
1	train/accuracy	3880	1	646	4	2027-01-02 10:28:26.17306+00
1	train/lr	3880	0.001	647	4	2027-01-02 10:28:26.17306+00
1	train/loss	3900	0.008115561196039355	648	4	2027-01-02 10:28:26.216692+00
1	train/accuracy	3900	1	649	4	2027-01-02 10:28:26.216692+00
1	train/lr	3900	0.001	650	4	2027-01-02 10:28:26.216692+00
1	train/loss	3920	0.008036118327180628	651	4	2027-01-02 10:28:26.252619+00
1	train/accuracy	3920	1	652	4	2027-01-02 10:28:26.252619+00
1	train/lr	3920	0.001	653	4	2027-01-02 10:28:26.252619+00
1	train/loss	3940	0.007961602052484916	654	4	2027-01-02 10:28:26.280313+00
1	train/accuracy	3940	1	655	4	2027-01-02 10:28:26.280313+00
1	train/lr	3940	0.001	656	4	2027-01-02 10:28:26.280313+00
1	train/loss	3960	0.007888498742013817	657	4	2027-01-02 10:28:26.31813+00
1	train/accuracy	3960	1	658	4	2027-01-02 10:28:26.31813+00
1	train/lr	3960	0.001	659	4	2027-01-02 10:28:26.31813+00
1	train/loss	3980	0.007810354316953217	660	4	2027-01-02 10:28:26.353408+00
1	train/accuracy	3980	1	661	4	2027-01-02 10:28:26.353408+00
1	train/lr	3980	0.001	662	4	2027-01-02 10:28:26.353408+00
1	train/loss	4000	0.007732013644763848	663	4	2027-01-02 10:28:26.384141+00
1	train/accuracy	4000	1	664	4	2027-01-02 10:28:26.384141+00
1	train/lr	4000	0.001	665	4	2027-01-02 10:28:26.384141+00
1	train/loss	4020	0.007656954324842003	666	4	2027-01-02 10:28:26.411442+00
1	train/accuracy	4020	1	667	4	2027-01-02 10:28:26.411442+00
1	train/lr	4020	0.001	668	4	2027-01-02 10:28:26.411442+00
1	train/loss	4040	0.007578076786877638	669	4	2027-01-02 10:28:26.435936+00
1	train/accuracy	4040	1	670	4	2027-01-02 10:28:26.435936+00
1	train/lr	4040	0.001	671	4	2027-01-02 10:28:26.435936+00
1	train/loss	4060	0.00750364809740662	672	4	2027-01-02 10:28:26.468301+00
1	train/accuracy	4060	1	673	4	2027-01-02 10:28:26.468301+00
1	train/lr	4060	0.001	674	4	2027-01-02 10:28:26.468301+00
1	train/loss	4080	0.007431543296882631	675	4	2027-01-02 10:28:26.499842+00
1	train/accuracy	4080	1	676	4	2027-01-02 10:28:26.499842+00
1	train/lr	4080	0.001	677	4	2027-01-02 10:28:26.499842+00
1	train/loss	4100	0.0073594685087005635	678	4	2027-01-02 10:28:26.526078+00
1	train/accuracy	4100	1	679	4	2027-01-02 10:28:26.526078+00
1	train/lr	4100	0.001	680	4	2027-01-02 10:28:26.526078+00
1	train/loss	4120	0.007297306347518807	681	4	2027-01-02 10:28:26.550772+00
1	train/accuracy	4120	1	682	4	2027-01-02 10:28:26.550772+00
1	train/lr	4120	0.001	683	4	2027-01-02 10:28:26.550772+00
1	train/loss	4140	0.007227622892871197	684	4	2027-01-02 10:28:26.572749+00
1	train/accuracy	4140	1	685	4	2027-01-02 10:28:26.572749+00
1	train/lr	4140	0.001	686	4	2027-01-02 10:28:26.572749+00
1	train/loss	4160	0.007157986517995596	687	4	2027-01-02 10:28:26.595168+00
1	train/accuracy	4160	1	688	4	2027-01-02 10:28:26.595168+00
1	train/lr	4160	0.001	689	4	2027-01-02 10:28:26.595168+00
1	train/loss	4180	0.007089822476798971	690	4	2027-01-02 10:28:26.615842+00
1	train/accuracy	4180	1	691	4	2027-01-02 10:28:26.615842+00
1	train/lr	4180	0.001	692	4	2027-01-02 10:28:26.615842+00
1	train/loss	4200	0.007021316882487185	693	4	2027-01-02 10:28:26.635788+00
1	train/accuracy	4200	1	694	4	2027-01-02 10:28:26.635788+00
1	train/lr	4200	0.001	695	4	2027-01-02 10:28:26.635788+00
1	train/loss	4220	0.006951386782315535	696	4	2027-01-02 10:28:26.654209+00
1	train/accuracy	4220	1	697	4	2027-01-02 10:28:26.654209+00
1	train/lr	4220	0.001	698	4	2027-01-02 10:28:26.654209+00
1	train/loss	4240	0.006881569565676556	699	4	2027-01-02 10:28:26.675043+00
1	train/accuracy	4240	1	700	4	2027-01-02 10:28:26.675043+00
1	train/lr	4240	0.001	701	4	2027-01-02 10:28:26.675043+00
1	train/loss	4260	0.006816066711090153	702	4	2027-01-02 10:28:26.707769+00
1	train/accuracy	4260	1	703	4	2027-01-02 10:28:26.707769+00
1	train/lr	4260	0.001	704	4	2027-01-02 10:28:26.707769+00
1	train/loss	4280	0.006750123949353331	705	4	2027-01-02 10:28:26.736507+00
1	train/accuracy	4280	1	706	4	2027-01-02 10:28:26.736507+00
1	train/lr	4280	0.001	707	4	2027-01-02 10:28:26.736507+00
1	train/loss	4300	0.006684895331902127	708	4	2027-01-02 10:28:26.777942+00
1	train/accuracy	4300	1	709	4	2027-01-02 10:28:26.777942+00
1	train/lr	4300	0.001	710	4	2027-01-02 10:28:26.777942+00
1	train/loss	4320	0.006617531664134632	711	4	2027-01-02 10:28:26.824051+00
1	train/accuracy	4320	1	712	4	2027-01-02 10:28:26.824051+00
1	train/lr	4320	0.001	713	4	2027-01-02 10:28:26.824051+00
1	train/loss	4340	0.006555849712222462	714	4	2027-01-02 10:28:26.84759+00
1	train/accuracy	4340	1	715	4	2027-01-02 10:28:26.84759+00
1	train/lr	4340	0.001	716	4	2027-01-02 10:28:26.84759+00
1	train/loss	4360	0.006493525859597768	717	4	2027-01-02 10:28:26.867574+00
1	train/accuracy	4360	1	718	4	2027-01-02 10:28:26.867574+00
1	train/lr	4360	0.001	719	4	2027-01-02 10:28:26.867574+00
1	train/loss	4380	0.006430509750734436	720	4	2027-01-02 10:28:26.897413+00
1	train/accuracy	4380	1	721	4	2027-01-02 10:28:26.897413+00
1	train/lr	4380	0.001	722	4	2027-01-02 10:28:26.897413+00
1	train/loss	4400	0.006369668437400833	723	4	2027-01-02 10:28:26.929253+00
1	train/accuracy	4400	1	724	4	2027-01-02 10:28:26.929253+00
1	train/lr	4400	0.001	725	4	2027-01-02 10:28:26.929253+00
1	train/loss	4420	0.006311448432530301	726	4	2027-01-02 10:28:26.958836+00
1	train/accuracy	4420	1	727	4	2027-01-02 10:28:26.958836+00
1	train/lr	4420	0.001	728	4	2027-01-02 10:28:26.958836+00
1	train/loss	4440	0.006246880324544838	729	4	2027-01-02 10:28:26.983739+00
1	train/accuracy	4440	1	730	4	2027-01-02 10:28:26.983739+00
1	train/lr	4440	0.001	731	4	2027-01-02 10:28:26.983739+00
1	train/loss	4460	0.006185825492532269	732	4	2027-01-02 10:28:27.010842+00
1	train/accuracy	4460	1	733	4	2027-01-02 10:28:27.010842+00
1	train/lr	4460	0.001	734	4	2027-01-02 10:28:27.010842+00
1	train/loss	4480	0.006118595921056899	735	4	2027-01-02 10:28:27.043859+00
1	train/accuracy	4480	1	736	4	2027-01-02 10:28:27.043859+00
1	train/lr	4480	0.001	737	4	2027-01-02 10:28:27.043859+00
1	train/loss	4500	0.0060591727772073166	738	4	2027-01-02 10:28:27.073053+00
1	train/accuracy	4500	1	739	4	2027-01-02 10:28:27.073053+00
1	train/lr	4500	0.001	740	4	2027-01-02 10:28:27.073053+00
1	train/loss	4520	0.005996902470911123	741	4	2027-01-02 10:28:27.106102+00
1	train/accuracy	4520	1	742	4	2027-01-02 10:28:27.106102+00
1	train/lr	4520	0.001	743	4	2027-01-02 10:28:27.106102+00
1	train/loss	4540	0.005935234575755769	744	4	2027-01-02 10:28:27.13702+00
1	train/accuracy	4540	1	745	4	2027-01-02 10:28:27.13702+00
1	train/lr	4540	0.001	746	4	2027-01-02 10:28:27.13702+00
1	train/loss	4560	0.005873168378162223	747	4	2027-01-02 10:28:27.16855+00
1	train/accuracy	4560	1	748	4	2027-01-02 10:28:27.16855+00
1	train/lr	4560	0.001	749	4	2027-01-02 10:28:27.16855+00
1	train/loss	4580	0.005815460438670188	750	4	2027-01-02 10:28:27.198837+00
1	train/accuracy	4580	1	751	4	2027-01-02 10:28:27.198837+00
1	train/lr	4580	0.001	752	4	2027-01-02 10:28:27.198837+00
1	train/loss	4600	0.0057649139096217885	753	4	2027-01-02 10:28:27.23263+00
1	train/accuracy	4600	1	754	4	2027-01-02 10:28:27.23263+00
1	train/lr	4600	0.001	755	4	2027-01-02 10:28:27.23263+00
1	train/loss	4620	0.005714486736955272	756	4	2027-01-02 10:28:27.263746+00
1	train/accuracy	4620	1	757	4	2027-01-02 10:28:27.263746+00
1	train/lr	4620	0.001	758	4	2027-01-02 10:28:27.263746+00
1	train/loss	4640	0.00566269778937567	759	4	2027-01-02 10:28:27.292268+00
1	train/accuracy	4640	1	760	4	2027-01-02 10:28:27.292268+00
1	train/lr	4640	0.001	761	4	2027-01-02 10:28:27.292268+00
1	train/loss	4660	0.005610019637183663	762	4	2027-01-02 10:28:27.320271+00
1	train/accuracy	4660	1	763	4	2027-01-02 10:28:27.320271+00
1	train/lr	4660	0.001	764	4	2027-01-02 10:28:27.320271+00
1	train/loss	4680	0.005558567463791602	765	4	2027-01-02 10:28:27.345732+00
1	train/accuracy	4680	1	766	4	2027-01-02 10:28:27.345732+00
1	train/lr	4680	0.001	767	4	2027-01-02 10:28:27.345732+00
1	train/loss	4700	0.0055036322808371405	768	4	2027-01-02 10:28:27.367979+00
1	train/accuracy	4700	1	769	4	2027-01-02 10:28:27.367979+00
1	train/lr	4700	0.001	770	4	2027-01-02 10:28:27.367979+00
1	train/loss	4720	0.0054519924585317335	771	4	2027-01-02 10:28:27.39826+00
1	train/accuracy	4720	1	772	4	2027-01-02 10:28:27.39826+00
1	train/lr	4720	0.001	773	4	2027-01-02 10:28:27.39826+00
1	train/loss	4740	0.005396935332887429	774	4	2027-01-02 10:28:27.42956+00
1	train/accuracy	4740	1	775	4	2027-01-02 10:28:27.42956+00
1	train/lr	4740	0.001	776	4	2027-01-02 10:28:27.42956+00
1	train/loss	4760	0.005345367834387296	777	4	2027-01-02 10:28:27.464182+00
1	train/accuracy	4760	1	778	4	2027-01-02 10:28:27.464182+00
1	train/lr	4760	0.001	779	4	2027-01-02 10:28:27.464182+00
1	train/loss	4780	0.005296344398064664	780	4	2027-01-02 10:28:27.494351+00
1	train/accuracy	4780	1	781	4	2027-01-02 10:28:27.494351+00
1	train/lr	4780	0.001	782	4	2027-01-02 10:28:27.494351+00
1	train/loss	4800	0.005246376809097726	783	4	2027-01-02 10:28:27.524298+00
1	train/accuracy	4800	1	784	4	2027-01-02 10:28:27.524298+00
1	train/lr	4800	0.001	785	4	2027-01-02 10:28:27.524298+00
1	train/loss	4820	0.005195761325995665	786	4	2027-01-02 10:28:27.56007+00
1	train/accuracy	4820	1	787	4	2027-01-02 10:28:27.56007+00
1	train/lr	4820	0.001	788	4	2027-01-02 10:28:27.56007+00
1	train/loss	5380	0.00397550143502854	870	4	2027-01-02 10:28:28.694746+00
1	train/accuracy	5380	1	871	4	2027-01-02 10:28:28.694746+00
1	train/lr	5380	0.001	872	4	2027-01-02 10:28:28.694746+00
1	train/loss	5400	0.003937669625392536	873	4	2027-01-02 10:28:28.727789+00
1	train/accuracy	5400	1	874	4	2027-01-02 10:28:28.727789+00
1	train/lr	5400	0.001	875	4	2027-01-02 10:28:28.727789+00
1	train/loss	5420	0.003900509489687613	876	4	2027-01-02 10:28:28.759861+00
1	train/accuracy	5420	1	877	4	2027-01-02 10:28:28.759861+00
1	train/lr	5420	0.001	878	4	2027-01-02 10:28:28.759861+00
1	train/loss	5440	0.00386221417992036	879	4	2027-01-02 10:28:28.789687+00
1	train/accuracy	5440	1	880	4	2027-01-02 10:28:28.789687+00
1	train/lr	5440	0.001	881	4	2027-01-02 10:28:28.789687+00
1	train/loss	5460	0.003825029149821431	882	4	2027-01-02 10:28:28.82371+00
1	train/accuracy	5460	1	883	4	2027-01-02 10:28:28.82371+00
1	train/lr	5460	0.001	884	4	2027-01-02 10:28:28.82371+00
1	train/loss	5480	0.003789546066105391	885	4	2027-01-02 10:28:28.843567+00
1	train/accuracy	5480	1	886	4	2027-01-02 10:28:28.843567+00
1	train/lr	5480	0.001	887	4	2027-01-02 10:28:28.843567+00
1	train/loss	5500	0.0037554075329476414	888	4	2027-01-02 10:28:28.864008+00
1	train/accuracy	5500	1	889	4	2027-01-02 10:28:28.864008+00
1	train/lr	5500	0.001	890	4	2027-01-02 10:28:28.864008+00
1	train/loss	5520	0.003722546930500382	891	4	2027-01-02 10:28:28.884921+00
1	train/accuracy	5520	1	892	4	2027-01-02 10:28:28.884921+00
1	train/lr	5520	0.001	893	4	2027-01-02 10:28:28.884921+00
1	train/loss	5540	0.0036880404950352386	894	4	2027-01-02 10:28:28.908305+00
1	train/accuracy	5540	1	895	4	2027-01-02 10:28:28.908305+00
1	train/lr	5540	0.001	896	4	2027-01-02 10:28:28.908305+00
1	train/loss	5560	0.0036526266571977554	897	4	2027-01-02 10:28:28.930471+00
1	train/accuracy	5560	1	898	4	2027-01-02 10:28:28.930471+00
1	train/lr	5560	0.001	899	4	2027-01-02 10:28:28.930471+00
1	train/loss	5580	0.003618943068038395	900	4	2027-01-02 10:28:28.957296+00
1	train/accuracy	5580	1	901	4	2027-01-02 10:28:28.957296+00
1	train/lr	5580	0.001	902	4	2027-01-02 10:28:28.957296+00
1	train/loss	5600	0.0035850485775783354	903	4	2027-01-02 10:28:28.98557+00
1	train/accuracy	5600	1	904	4	2027-01-02 10:28:28.98557+00
1	train/lr	5600	0.001	905	4	2027-01-02 10:28:28.98557+00
1	train/loss	5620	0.003549685054757582	906	4	2027-01-02 10:28:29.008566+00
1	train/accuracy	5620	1	907	4	2027-01-02 10:28:29.008566+00
1	train/lr	5620	0.001	908	4	2027-01-02 10:28:29.008566+00
1	train/loss	5640	0.003517804228829698	909	4	2027-01-02 10:28:29.033984+00
1	train/accuracy	5640	1	910	4	2027-01-02 10:28:29.033984+00
1	train/lr	5640	0.001	911	4	2027-01-02 10:28:29.033984+00
1	train/loss	5660	0.00348511227875369	912	4	2027-01-02 10:28:29.077608+00
1	train/accuracy	5660	1	913	4	2027-01-02 10:28:29.077608+00
1	train/lr	5660	0.001	914	4	2027-01-02 10:28:29.077608+00
1	train/loss	5680	0.00345123973297509	915	4	2027-01-02 10:28:29.112294+00
1	train/accuracy	5680	1	916	4	2027-01-02 10:28:29.112294+00
1	train/lr	5680	0.001	917	4	2027-01-02 10:28:29.112294+00
1	train/loss	5700	0.00341882327149899	918	4	2027-01-02 10:28:29.161799+00
1	train/accuracy	5700	1	919	4	2027-01-02 10:28:29.161799+00
1	train/lr	5700	0.001	920	4	2027-01-02 10:28:29.161799+00
1	train/loss	5720	0.0033898671461281846	921	4	2027-01-02 10:28:29.214174+00
1	train/accuracy	5720	1	922	4	2027-01-02 10:28:29.214174+00
1	train/lr	5720	0.001	923	4	2027-01-02 10:28:29.214174+00
1	train/loss	5740	0.0033587048772558874	924	4	2027-01-02 10:28:29.271983+00
1	train/accuracy	5740	1	925	4	2027-01-02 10:28:29.271983+00
1	train/lr	5740	0.001	926	4	2027-01-02 10:28:29.271983+00
1	train/loss	5760	0.0033278692214013506	927	4	2027-01-02 10:28:29.326235+00
1	train/accuracy	5760	1	928	4	2027-01-02 10:28:29.326235+00
1	train/lr	5760	0.001	929	4	2027-01-02 10:28:29.326235+00
1	train/loss	5780	0.0032992496000244158	930	4	2027-01-02 10:28:29.361406+00
1	train/accuracy	5780	1	931	4	2027-01-02 10:28:29.361406+00
1	train/lr	5780	0.001	932	4	2027-01-02 10:28:29.361406+00
1	train/loss	5800	0.0032709901806319483	933	4	2027-01-02 10:28:29.391026+00
1	train/accuracy	5800	1	934	4	2027-01-02 10:28:29.391026+00
1	train/lr	5800	0.001	935	4	2027-01-02 10:28:29.391026+00
1	train/loss	5820	0.00324136702811056	936	4	2027-01-02 10:28:29.437093+00
1	train/accuracy	5820	1	937	4	2027-01-02 10:28:29.437093+00
1	train/lr	5820	0.001	938	4	2027-01-02 10:28:29.437093+00
1	train/loss	5840	0.003213967794845057	939	4	2027-01-02 10:28:29.476362+00
1	train/accuracy	5840	1	940	4	2027-01-02 10:28:29.476362+00
1	train/lr	5840	0.001	941	4	2027-01-02 10:28:29.476362+00
1	train/loss	5860	0.003184070115723345	942	4	2027-01-02 10:28:29.509723+00
1	train/accuracy	5860	1	943	4	2027-01-02 10:28:29.509723+00
1	train/lr	5860	0.001	944	4	2027-01-02 10:28:29.509723+00
1	train/loss	5880	0.003155584871451169	945	4	2027-01-02 10:28:29.539956+00
1	train/accuracy	5880	1	946	4	2027-01-02 10:28:29.539956+00
1	train/lr	5880	0.001	947	4	2027-01-02 10:28:29.539956+00
1	train/loss	5900	0.0031265946112201876	948	4	2027-01-02 10:28:29.574815+00
1	train/accuracy	5900	1	949	4	2027-01-02 10:28:29.574815+00
1	train/lr	5900	0.001	950	4	2027-01-02 10:28:29.574815+00
1	train/loss	5920	0.003098167009837296	951	4	2027-01-02 10:28:29.603058+00
1	train/accuracy	5920	1	952	4	2027-01-02 10:28:29.603058+00
1	train/lr	5920	0.001	953	4	2027-01-02 10:28:29.603058+00
1	train/loss	5940	0.0030710225109942257	954	4	2027-01-02 10:28:29.646095+00
1	train/accuracy	5940	1	955	4	2027-01-02 10:28:29.646095+00
1	train/lr	5940	0.001	956	4	2027-01-02 10:28:29.646095+00
1	train/loss	5960	0.0030438992239273707	957	4	2027-01-02 10:28:29.695069+00
1	train/accuracy	5960	1	958	4	2027-01-02 10:28:29.695069+00
1	train/lr	5960	0.001	959	4	2027-01-02 10:28:29.695069+00
1	train/loss	5980	0.0030169376345961733	960	4	2027-01-02 10:28:29.725258+00
1	train/accuracy	5980	1	961	4	2027-01-02 10:28:29.725258+00
1	train/lr	5980	0.001	962	4	2027-01-02 10:28:29.725258+00
1	train/loss	6000	0.0029921370619008115	963	4	2027-01-02 10:28:29.763223+00
1	train/accuracy	6000	1	964	4	2027-01-02 10:28:29.763223+00
1	train/lr	6000	0.001	965	4	2027-01-02 10:28:29.763223+00
1	train/loss	6020	0.002965407262751329	966	4	2027-01-02 10:28:29.792434+00
1	train/accuracy	6020	1	967	4	2027-01-02 10:28:29.792434+00
1	train/lr	6020	0.001	968	4	2027-01-02 10:28:29.792434+00
1	train/loss	6040	0.0029377182957407945	969	4	2027-01-02 10:28:29.829103+00
1	train/accuracy	6040	1	970	4	2027-01-02 10:28:29.829103+00
1	train/lr	6040	0.001	971	4	2027-01-02 10:28:29.829103+00
1	train/loss	6060	0.0029128810288180044	972	4	2027-01-02 10:28:29.856078+00
1	train/accuracy	6060	1	973	4	2027-01-02 10:28:29.856078+00
1	train/lr	6060	0.001	974	4	2027-01-02 10:28:29.856078+00
1	train/loss	6080	0.0028855742951949454	975	4	2027-01-02 10:28:29.89122+00
1	train/accuracy	6080	1	976	4	2027-01-02 10:28:29.89122+00
1	train/lr	6080	0.001	977	4	2027-01-02 10:28:29.89122+00
1	train/loss	6100	0.0028600820070415786	978	4	2027-01-02 10:28:29.923999+00
1	train/accuracy	6100	1	979	4	2027-01-02 10:28:29.923999+00
1	train/lr	6100	0.001	980	4	2027-01-02 10:28:29.923999+00
1	train/loss	6120	0.0028347331972327083	981	4	2027-01-02 10:28:29.95604+00
1	train/accuracy	6120	1	982	4	2027-01-02 10:28:29.95604+00
1	train/lr	6120	0.001	983	4	2027-01-02 10:28:29.95604+00
1	train/loss	6140	0.0028099176777539323	984	4	2027-01-02 10:28:29.990562+00
1	train/accuracy	6140	1	985	4	2027-01-02 10:28:29.990562+00
1	train/lr	6140	0.001	986	4	2027-01-02 10:28:29.990562+00
1	train/loss	6160	0.0027854636400415737	987	4	2027-01-02 10:28:30.015151+00
1	train/accuracy	6160	1	988	4	2027-01-02 10:28:30.015151+00
1	train/lr	6160	0.001	989	4	2027-01-02 10:28:30.015151+00
1	train/loss	6180	0.002760920109623741	990	4	2027-01-02 10:28:30.047453+00
1	train/accuracy	6180	1	991	4	2027-01-02 10:28:30.047453+00
1	train/lr	6180	0.001	992	4	2027-01-02 10:28:30.047453+00
1	train/loss	6200	0.00273685570121145	993	4	2027-01-02 10:28:30.075073+00
1	train/accuracy	6200	1	994	4	2027-01-02 10:28:30.075073+00
1	train/lr	6200	0.001	995	4	2027-01-02 10:28:30.075073+00
1	train/loss	6220	0.00271293110701073	996	4	2027-01-02 10:28:30.102666+00
1	train/accuracy	6220	1	997	4	2027-01-02 10:28:30.102666+00
1	train/lr	6220	0.001	998	4	2027-01-02 10:28:30.102666+00
1	train/loss	6240	0.0026890572854254796	999	4	2027-01-02 10:28:30.132597+00
1	train/accuracy	6240	1	1000	4	2027-01-02 10:28:30.132597+00
1	train/lr	6240	0.001	1001	4	2027-01-02 10:28:30.132597+00
1	train/loss	6260	0.002667506787425687	1002	4	2027-01-02 10:28:30.175365+00
1	train/accuracy	6260	1	1003	4	2027-01-02 10:28:30.175365+00
1	train/lr	6260	0.001	1004	4	2027-01-02 10:28:30.175365+00
1	train/loss	6280	0.002643785451427165	1005	4	2027-01-02 10:28:30.21437+00
1	train/accuracy	6280	1	1006	4	2027-01-02 10:28:30.21437+00
1	train/lr	6280	0.001	1007	4	2027-01-02 10:28:30.21437+00
1	train/loss	6300	0.0026214872243046456	1008	4	2027-01-02 10:28:30.249227+00
1	train/accuracy	6300	1	1009	4	2027-01-02 10:28:30.249227+00
1	train/lr	6300	0.001	1010	4	2027-01-02 10:28:30.249227+00
1	train/loss	6320	0.0025982132312885762	1011	4	2027-01-02 10:28:30.285435+00
1	train/accuracy	6320	1	1012	4	2027-01-02 10:28:30.285435+00
1	train/lr	6320	0.001	1013	4	2027-01-02 10:28:30.285435+00
1	train/loss	6340	0.002575628713915452	1014	4	2027-01-02 10:28:30.346222+00
1	train/accuracy	6340	1	1015	4	2027-01-02 10:28:30.346222+00
1	train/lr	6340	0.001	1016	4	2027-01-02 10:28:30.346222+00
1	train/loss	6840	0.0020547250295183746	1089	4	2027-01-02 10:28:31.664115+00
1	train/accuracy	6840	1	1090	4	2027-01-02 10:28:31.664115+00
1	train/lr	6840	0.001	1091	4	2027-01-02 10:28:31.664115+00
1	train/loss	6860	0.002035959194275878	1092	4	2027-01-02 10:28:31.750805+00
1	train/accuracy	6860	1	1093	4	2027-01-02 10:28:31.750805+00
1	train/lr	6860	0.001	1094	4	2027-01-02 10:28:31.750805+00
1	train/loss	6880	0.0020168349488026375	1095	4	2027-01-02 10:28:31.780063+00
1	train/accuracy	6880	1	1096	4	2027-01-02 10:28:31.780063+00
1	train/lr	6880	0.001	1097	4	2027-01-02 10:28:31.780063+00
1	train/loss	6900	0.001998428160338851	1098	4	2027-01-02 10:28:31.799405+00
1	train/accuracy	6900	1	1099	4	2027-01-02 10:28:31.799405+00
1	train/lr	6900	0.001	1100	4	2027-01-02 10:28:31.799405+00
1	train/loss	6920	0.0019809382545252054	1101	4	2027-01-02 10:28:31.825768+00
1	train/accuracy	6920	1	1102	4	2027-01-02 10:28:31.825768+00
1	train/lr	6920	0.001	1103	4	2027-01-02 10:28:31.825768+00
1	train/loss	6940	0.0019640375657881785	1104	4	2027-01-02 10:28:31.845442+00
1	train/accuracy	6940	1	1105	4	2027-01-02 10:28:31.845442+00
1	train/lr	6940	0.001	1106	4	2027-01-02 10:28:31.845442+00
1	train/loss	6960	0.0019469537215332526	1107	4	2027-01-02 10:28:31.878011+00
1	train/accuracy	6960	1	1108	4	2027-01-02 10:28:31.878011+00
1	train/lr	6960	0.001	1109	4	2027-01-02 10:28:31.878011+00
1	train/loss	6980	0.0019296929081925505	1110	4	2027-01-02 10:28:31.898437+00
1	train/accuracy	6980	1	1111	4	2027-01-02 10:28:31.898437+00
1	train/lr	6980	0.001	1112	4	2027-01-02 10:28:31.898437+00
1	train/loss	7000	0.001912371410612281	1113	4	2027-01-02 10:28:31.917566+00
1	train/accuracy	7000	1	1114	4	2027-01-02 10:28:31.917566+00
1	train/lr	7000	0.001	1115	4	2027-01-02 10:28:31.917566+00
1	train/loss	7020	0.0018943784866801375	1116	4	2027-01-02 10:28:31.936069+00
1	train/accuracy	7020	1	1117	4	2027-01-02 10:28:31.936069+00
1	train/lr	7020	0.001	1118	4	2027-01-02 10:28:31.936069+00
1	train/loss	7040	0.0018774152684616983	1119	4	2027-01-02 10:28:31.955167+00
1	train/accuracy	7040	1	1120	4	2027-01-02 10:28:31.955167+00
1	train/lr	7040	0.001	1121	4	2027-01-02 10:28:31.955167+00
1	train/loss	7060	0.0018607587451304032	1122	4	2027-01-02 10:28:31.975383+00
1	train/accuracy	7060	1	1123	4	2027-01-02 10:28:31.975383+00
1	train/lr	7060	0.001	1124	4	2027-01-02 10:28:31.975383+00
1	train/loss	7080	0.001844168853839054	1125	4	2027-01-02 10:28:31.994445+00
1	train/accuracy	7080	1	1126	4	2027-01-02 10:28:31.994445+00
1	train/lr	7080	0.001	1127	4	2027-01-02 10:28:31.994445+00
1	train/loss	7100	0.0018281993559228155	1128	4	2027-01-02 10:28:32.013145+00
1	train/accuracy	7100	1	1129	4	2027-01-02 10:28:32.013145+00
1	train/lr	7100	0.001	1130	4	2027-01-02 10:28:32.013145+00
1	train/loss	7120	0.001811670293210301	1131	4	2027-01-02 10:28:32.039551+00
1	train/accuracy	7120	1	1132	4	2027-01-02 10:28:32.039551+00
1	train/lr	7120	0.001	1133	4	2027-01-02 10:28:32.039551+00
1	train/loss	7140	0.001795330912353018	1134	4	2027-01-02 10:28:32.062318+00
1	train/accuracy	7140	1	1135	4	2027-01-02 10:28:32.062318+00
1	train/lr	7140	0.001	1136	4	2027-01-02 10:28:32.062318+00
1	train/loss	7160	0.0017797125075122567	1137	4	2027-01-02 10:28:32.083114+00
1	train/accuracy	7160	1	1138	4	2027-01-02 10:28:32.083114+00
1	train/lr	7160	0.001	1139	4	2027-01-02 10:28:32.083114+00
1	train/loss	7180	0.001764353578953494	1140	4	2027-01-02 10:28:32.101929+00
1	train/accuracy	7180	1	1141	4	2027-01-02 10:28:32.101929+00
1	train/lr	7180	0.001	1142	4	2027-01-02 10:28:32.101929+00
1	train/loss	7200	0.0017474780209807716	1143	4	2027-01-02 10:28:32.130949+00
1	train/accuracy	7200	1	1144	4	2027-01-02 10:28:32.130949+00
1	train/lr	7200	0.001	1145	4	2027-01-02 10:28:32.130949+00
1	train/loss	7220	0.001731787770286492	1146	4	2027-01-02 10:28:32.155831+00
1	train/accuracy	7220	1	1147	4	2027-01-02 10:28:32.155831+00
1	train/lr	7220	0.001	1148	4	2027-01-02 10:28:32.155831+00
1	train/loss	7240	0.0017160663583372544	1149	4	2027-01-02 10:28:32.183942+00
1	train/accuracy	7240	1	1150	4	2027-01-02 10:28:32.183942+00
1	train/lr	7240	0.001	1151	4	2027-01-02 10:28:32.183942+00
1	train/loss	7260	0.0017010691143868088	1152	4	2027-01-02 10:28:32.210989+00
1	train/accuracy	7260	1	1153	4	2027-01-02 10:28:32.210989+00
1	train/lr	7260	0.001	1154	4	2027-01-02 10:28:32.210989+00
1	train/loss	7280	0.0016867429849052977	1155	4	2027-01-02 10:28:32.247545+00
1	train/accuracy	7280	1	1156	4	2027-01-02 10:28:32.247545+00
1	train/lr	7280	0.001	1157	4	2027-01-02 10:28:32.247545+00
1	train/loss	7300	0.0016722939355925002	1158	4	2027-01-02 10:28:32.282829+00
1	train/accuracy	7300	1	1159	4	2027-01-02 10:28:32.282829+00
1	train/lr	7300	0.001	1160	4	2027-01-02 10:28:32.282829+00
1	train/loss	7320	0.0016567650266035737	1161	4	2027-01-02 10:28:32.308342+00
1	train/accuracy	7320	1	1162	4	2027-01-02 10:28:32.308342+00
1	train/lr	7320	0.001	1163	4	2027-01-02 10:28:32.308342+00
1	train/loss	7340	0.0016414320298527192	1164	4	2027-01-02 10:28:32.33795+00
1	train/accuracy	7340	1	1165	4	2027-01-02 10:28:32.33795+00
1	train/lr	7340	0.001	1166	4	2027-01-02 10:28:32.33795+00
1	train/loss	7360	0.0016283064931583893	1167	4	2027-01-02 10:28:32.364157+00
1	train/accuracy	7360	1	1168	4	2027-01-02 10:28:32.364157+00
1	train/lr	7360	0.001	1169	4	2027-01-02 10:28:32.364157+00
1	train/loss	7380	0.001614372756857601	1170	4	2027-01-02 10:28:32.388682+00
1	train/accuracy	7380	1	1171	4	2027-01-02 10:28:32.388682+00
1	train/lr	7380	0.001	1172	4	2027-01-02 10:28:32.388682+00
1	train/loss	7400	0.0015997363766104714	1173	4	2027-01-02 10:28:32.418906+00
1	train/accuracy	7400	1	1174	4	2027-01-02 10:28:32.418906+00
1	train/lr	7400	0.001	1175	4	2027-01-02 10:28:32.418906+00
1	train/loss	7420	0.0015856602015422115	1176	4	2027-01-02 10:28:32.447481+00
1	train/accuracy	7420	1	1177	4	2027-01-02 10:28:32.447481+00
1	train/lr	7420	0.001	1178	4	2027-01-02 10:28:32.447481+00
1	train/loss	7440	0.0015716192824215428	1179	4	2027-01-02 10:28:32.485786+00
1	train/accuracy	7440	1	1180	4	2027-01-02 10:28:32.485786+00
1	train/lr	7440	0.001	1181	4	2027-01-02 10:28:32.485786+00
1	train/loss	7460	0.00155795655056765	1182	4	2027-01-02 10:28:32.503771+00
1	train/accuracy	7460	1	1183	4	2027-01-02 10:28:32.503771+00
1	train/lr	7460	0.001	1184	4	2027-01-02 10:28:32.503771+00
1	train/loss	7480	0.0015431833034617248	1185	4	2027-01-02 10:28:32.53176+00
1	train/accuracy	7480	1	1186	4	2027-01-02 10:28:32.53176+00
1	train/lr	7480	0.001	1187	4	2027-01-02 10:28:32.53176+00
1	train/loss	7500	0.0015289983320808213	1188	4	2027-01-02 10:28:32.558434+00
1	train/accuracy	7500	1	1189	4	2027-01-02 10:28:32.558434+00
1	train/lr	7500	0.001	1190	4	2027-01-02 10:28:32.558434+00
1	train/loss	7520	0.001514401302965534	1191	4	2027-01-02 10:28:32.586638+00
1	train/accuracy	7520	1	1192	4	2027-01-02 10:28:32.586638+00
1	train/lr	7520	0.001	1193	4	2027-01-02 10:28:32.586638+00
1	train/loss	7540	0.0015006298128502898	1194	4	2027-01-02 10:28:32.609402+00
1	train/accuracy	7540	1	1195	4	2027-01-02 10:28:32.609402+00
1	train/lr	7540	0.001	1196	4	2027-01-02 10:28:32.609402+00
1	train/loss	7560	0.0014875322154399033	1197	4	2027-01-02 10:28:32.642858+00
1	train/accuracy	7560	1	1198	4	2027-01-02 10:28:32.642858+00
1	train/lr	7560	0.001	1199	4	2027-01-02 10:28:32.642858+00
1	train/loss	7580	0.0014744133445059855	1200	4	2027-01-02 10:28:32.665861+00
1	train/accuracy	7580	1	1201	4	2027-01-02 10:28:32.665861+00
1	train/lr	7580	0.001	1202	4	2027-01-02 10:28:32.665861+00
1	train/loss	7600	0.001461529899274496	1203	4	2027-01-02 10:28:32.690395+00
1	train/accuracy	7600	1	1204	4	2027-01-02 10:28:32.690395+00
1	train/lr	7600	0.001	1205	4	2027-01-02 10:28:32.690395+00
1	train/loss	7620	0.0014485852081781707	1206	4	2027-01-02 10:28:32.714681+00
1	train/accuracy	7620	1	1207	4	2027-01-02 10:28:32.714681+00
1	train/lr	7620	0.001	1208	4	2027-01-02 10:28:32.714681+00
1	train/loss	7640	0.0014361581488628872	1209	4	2027-01-02 10:28:32.739312+00
1	train/accuracy	7640	1	1210	4	2027-01-02 10:28:32.739312+00
1	train/lr	7640	0.001	1211	4	2027-01-02 10:28:32.739312+00
1	train/loss	7660	0.0014229950957579186	1212	4	2027-01-02 10:28:32.764916+00
1	train/accuracy	7660	1	1213	4	2027-01-02 10:28:32.764916+00
1	train/lr	7660	0.001	1214	4	2027-01-02 10:28:32.764916+00
1	train/loss	7680	0.0014087680073980417	1215	4	2027-01-02 10:28:32.78554+00
1	train/accuracy	7680	1	1216	4	2027-01-02 10:28:32.78554+00
1	train/lr	7680	0.001	1217	4	2027-01-02 10:28:32.78554+00
1	train/loss	7700	0.0013965487781919168	1218	4	2027-01-02 10:28:32.807025+00
1	train/accuracy	7700	1	1219	4	2027-01-02 10:28:32.807025+00
1	train/lr	7700	0.001	1220	4	2027-01-02 10:28:32.807025+00
1	train/loss	7720	0.0013841950692310362	1221	4	2027-01-02 10:28:32.83203+00
1	train/accuracy	7720	1	1222	4	2027-01-02 10:28:32.83203+00
1	train/lr	7720	0.001	1223	4	2027-01-02 10:28:32.83203+00
1	train/loss	7740	0.001372681727819302	1224	4	2027-01-02 10:28:32.856928+00
1	train/accuracy	7740	1	1225	4	2027-01-02 10:28:32.856928+00
1	train/lr	7740	0.001	1226	4	2027-01-02 10:28:32.856928+00
1	train/loss	7760	0.0013613649443377162	1227	4	2027-01-02 10:28:32.878589+00
1	train/accuracy	7760	1	1228	4	2027-01-02 10:28:32.878589+00
1	train/lr	7760	0.001	1229	4	2027-01-02 10:28:32.878589+00
1	train/loss	7780	0.0013502609975615553	1230	4	2027-01-02 10:28:32.903161+00
1	train/accuracy	7780	1	1231	4	2027-01-02 10:28:32.903161+00
1	train/lr	7780	0.001	1232	4	2027-01-02 10:28:32.903161+00
1	train/loss	7800	0.0013392211612144082	1233	4	2027-01-02 10:28:32.92736+00
1	train/accuracy	7800	1	1234	4	2027-01-02 10:28:32.92736+00
1	train/lr	7800	0.001	1235	4	2027-01-02 10:28:32.92736+00
1	train/loss	7820	0.0013282132702541374	1236	4	2027-01-02 10:28:32.953327+00
1	train/accuracy	7820	1	1237	4	2027-01-02 10:28:32.953327+00
1	train/lr	7820	0.001	1238	4	2027-01-02 10:28:32.953327+00
1	train/loss	7840	0.0013168313491553057	1239	4	2027-01-02 10:28:32.975191+00
1	train/accuracy	7840	1	1240	4	2027-01-02 10:28:32.975191+00
1	train/lr	7840	0.001	1241	4	2027-01-02 10:28:32.975191+00
1	train/loss	7860	0.001305315300202425	1242	4	2027-01-02 10:28:33.001679+00
1	train/accuracy	7860	1	1243	4	2027-01-02 10:28:33.001679+00
1	train/lr	7860	0.001	1244	4	2027-01-02 10:28:33.001679+00
1	train/loss	7880	0.0012933254409880327	1245	4	2027-01-02 10:28:33.02859+00
1	train/accuracy	7880	1	1246	4	2027-01-02 10:28:33.02859+00
1	train/lr	7880	0.001	1247	4	2027-01-02 10:28:33.02859+00
1	train/loss	7900	0.0012817018365682531	1248	4	2027-01-02 10:28:33.054902+00
1	train/accuracy	7900	1	1249	4	2027-01-02 10:28:33.054902+00
1	train/lr	7900	0.001	1250	4	2027-01-02 10:28:33.054902+00
1	train/loss	7920	0.001270653595506824	1251	4	2027-01-02 10:28:33.076562+00
1	train/accuracy	7920	1	1252	4	2027-01-02 10:28:33.076562+00
1	train/lr	7920	0.001	1253	4	2027-01-02 10:28:33.076562+00
1	train/loss	7940	0.00126045317183771	1254	4	2027-01-02 10:28:33.104165+00
1	train/accuracy	7940	1	1255	4	2027-01-02 10:28:33.104165+00
1	train/lr	7940	0.001	1256	4	2027-01-02 10:28:33.104165+00
1	train/loss	7960	0.0012501433400855702	1257	4	2027-01-02 10:28:33.128375+00
1	train/accuracy	7960	1	1258	4	2027-01-02 10:28:33.128375+00
1	train/lr	7960	0.001	1259	4	2027-01-02 10:28:33.128375+00
1	train/loss	7980	0.001239594979336756	1260	4	2027-01-02 10:28:33.150439+00
1	train/accuracy	7980	1	1261	4	2027-01-02 10:28:33.150439+00
1	train/lr	7980	0.001	1262	4	2027-01-02 10:28:33.150439+00
1	train/loss	8000	0.0012289832482418057	1263	4	2027-01-02 10:28:33.182753+00
1	train/accuracy	8000	1	1264	4	2027-01-02 10:28:33.182753+00
1	train/lr	8000	0.001	1265	4	2027-01-02 10:28:33.182753+00
1	train/loss	8020	0.0012179620690231615	1266	4	2027-01-02 10:28:33.206041+00
1	train/accuracy	8020	1	1267	4	2027-01-02 10:28:33.206041+00
1	train/lr	8020	0.001	1268	4	2027-01-02 10:28:33.206041+00
1	train/loss	8040	0.001207024957152867	1269	4	2027-01-02 10:28:33.23603+00
1	train/accuracy	8040	1	1270	4	2027-01-02 10:28:33.23603+00
1	train/lr	8040	0.001	1271	4	2027-01-02 10:28:33.23603+00
1	train/loss	8060	0.0011963984805923836	1272	4	2027-01-02 10:28:33.264166+00
1	train/accuracy	8060	1	1273	4	2027-01-02 10:28:33.264166+00
1	train/lr	8060	0.001	1274	4	2027-01-02 10:28:33.264166+00
1	train/loss	8080	0.0011862618632369197	1275	4	2027-01-02 10:28:33.289402+00
1	train/accuracy	8080	1	1276	4	2027-01-02 10:28:33.289402+00
1	train/lr	8080	0.001	1277	4	2027-01-02 10:28:33.289402+00
1	train/loss	8100	0.001175778812417726	1278	4	2027-01-02 10:28:33.314155+00
1	train/accuracy	8100	1	1279	4	2027-01-02 10:28:33.314155+00
1	train/lr	8100	0.001	1280	4	2027-01-02 10:28:33.314155+00
1	train/loss	8120	0.0011660053433671066	1281	4	2027-01-02 10:28:33.336302+00
1	train/accuracy	8120	1	1282	4	2027-01-02 10:28:33.336302+00
1	train/lr	8120	0.001	1283	4	2027-01-02 10:28:33.336302+00
1	train/loss	8140	0.0011561306875739468	1284	4	2027-01-02 10:28:33.356251+00
1	train/accuracy	8140	1	1285	4	2027-01-02 10:28:33.356251+00
1	train/lr	8140	0.001	1286	4	2027-01-02 10:28:33.356251+00
1	train/loss	8160	0.0011470398514231075	1287	4	2027-01-02 10:28:33.384254+00
1	train/accuracy	8160	1	1288	4	2027-01-02 10:28:33.384254+00
1	train/lr	8160	0.001	1289	4	2027-01-02 10:28:33.384254+00
1	train/loss	8180	0.001137482934781646	1290	4	2027-01-02 10:28:33.412299+00
1	train/accuracy	8180	1	1291	4	2027-01-02 10:28:33.412299+00
1	train/lr	8180	0.001	1292	4	2027-01-02 10:28:33.412299+00
1	train/loss	8200	0.0011281173766120275	1293	4	2027-01-02 10:28:33.442869+00
1	train/accuracy	8200	1	1294	4	2027-01-02 10:28:33.442869+00
1	train/lr	8200	0.001	1295	4	2027-01-02 10:28:33.442869+00
1	train/loss	8220	0.0011186013117195045	1296	4	2027-01-02 10:28:33.469446+00
1	train/accuracy	8220	1	1297	4	2027-01-02 10:28:33.469446+00
1	train/lr	8220	0.001	1298	4	2027-01-02 10:28:33.469446+00
1	train/loss	8240	0.001108254353705372	1299	4	2027-01-02 10:28:33.503427+00
1	train/accuracy	8240	1	1300	4	2027-01-02 10:28:33.503427+00
1	train/lr	8240	0.001	1301	4	2027-01-02 10:28:33.503427+00
1	train/loss	8260	0.0010984940517291023	1302	4	2027-01-02 10:28:33.550815+00
1	train/accuracy	8260	1	1303	4	2027-01-02 10:28:33.550815+00
1	train/lr	8260	0.001	1304	4	2027-01-02 10:28:33.550815+00
1	train/loss	8280	0.0010889948375611188	1305	4	2027-01-02 10:28:33.591181+00
1	train/accuracy	8280	1	1306	4	2027-01-02 10:28:33.591181+00
1	train/lr	8280	0.001	1307	4	2027-01-02 10:28:33.591181+00
1	train/loss	8300	0.00108002990915289	1308	4	2027-01-02 10:28:33.618094+00
1	train/accuracy	8300	1	1309	4	2027-01-02 10:28:33.618094+00
1	train/lr	8300	0.001	1310	4	2027-01-02 10:28:33.618094+00
1	train/loss	8320	0.0010711047601747654	1311	4	2027-01-02 10:28:33.637937+00
1	train/accuracy	8320	1	1312	4	2027-01-02 10:28:33.637937+00
1	train/lr	8320	0.001	1313	4	2027-01-02 10:28:33.637937+00
1	train/loss	8340	0.0010623544165699404	1314	4	2027-01-02 10:28:33.658157+00
1	train/accuracy	8340	1	1315	4	2027-01-02 10:28:33.658157+00
1	train/lr	8340	0.001	1316	4	2027-01-02 10:28:33.658157+00
1	train/loss	8360	0.001053895415876665	1317	4	2027-01-02 10:28:33.685908+00
1	train/accuracy	8360	1	1318	4	2027-01-02 10:28:33.685908+00
1	train/lr	8360	0.001	1319	4	2027-01-02 10:28:33.685908+00
1	train/loss	8380	0.0010451486608921237	1320	4	2027-01-02 10:28:33.708259+00
1	train/accuracy	8380	1	1321	4	2027-01-02 10:28:33.708259+00
1	train/lr	8380	0.001	1322	4	2027-01-02 10:28:33.708259+00
1	train/loss	8400	0.001036510463981776	1323	4	2027-01-02 10:28:33.731897+00
1	train/accuracy	8400	1	1324	4	2027-01-02 10:28:33.731897+00
1	train/lr	8400	0.001	1325	4	2027-01-02 10:28:33.731897+00
1	train/loss	9960	0.0005315455589486708	1557	4	2027-01-02 10:28:35.777623+00
1	train/accuracy	9960	1	1558	4	2027-01-02 10:28:35.777623+00
1	train/lr	9960	0.001	1559	4	2027-01-02 10:28:35.777623+00
1	train/loss	9980	0.0005271871161214123	1560	4	2027-01-02 10:28:35.801159+00
1	train/accuracy	9980	1	1561	4	2027-01-02 10:28:35.801159+00
1	train/lr	9980	0.001	1562	4	2027-01-02 10:28:35.801159+00
1	train/loss	10000	0.0005229616016475955	1563	4	2027-01-02 10:28:35.830283+00
1	train/accuracy	10000	1	1564	4	2027-01-02 10:28:35.830283+00
1	train/lr	10000	0.001	1565	4	2027-01-02 10:28:35.830283+00
1	train/loss	10020	0.00051861610503496	1566	4	2027-01-02 10:28:35.853677+00
1	train/accuracy	10020	1	1567	4	2027-01-02 10:28:35.853677+00
1	train/lr	10020	0.001	1568	4	2027-01-02 10:28:35.853677+00
1	train/loss	10040	0.0005141067779215911	1569	4	2027-01-02 10:28:35.879387+00
1	train/accuracy	10040	1	1570	4	2027-01-02 10:28:35.879387+00
1	train/lr	10040	0.001	1571	4	2027-01-02 10:28:35.879387+00
1	train/loss	10060	0.0005097144854467793	1572	4	2027-01-02 10:28:35.901571+00
1	train/accuracy	10060	1	1573	4	2027-01-02 10:28:35.901571+00
1	train/lr	10060	0.001	1574	4	2027-01-02 10:28:35.901571+00
1	train/loss	10080	0.0005055028552207561	1575	4	2027-01-02 10:28:35.922566+00
1	train/accuracy	10080	1	1576	4	2027-01-02 10:28:35.922566+00
1	train/lr	10080	0.001	1577	4	2027-01-02 10:28:35.922566+00
1	train/loss	10100	0.0005013125746454289	1578	4	2027-01-02 10:28:35.950283+00
1	train/accuracy	10100	1	1579	4	2027-01-02 10:28:35.950283+00
1	train/lr	10100	0.001	1580	4	2027-01-02 10:28:35.950283+00
1	train/loss	10120	0.0004967964049363807	1581	4	2027-01-02 10:28:35.972687+00
1	train/accuracy	10120	1	1582	4	2027-01-02 10:28:35.972687+00
1	train/lr	10120	0.001	1583	4	2027-01-02 10:28:35.972687+00
1	train/loss	10140	0.0004924219701933907	1584	4	2027-01-02 10:28:35.998969+00
1	train/accuracy	10140	1	1585	4	2027-01-02 10:28:35.998969+00
1	train/lr	10140	0.001	1586	4	2027-01-02 10:28:35.998969+00
1	train/loss	10160	0.00048813190298116406	1587	4	2027-01-02 10:28:36.020487+00
1	train/accuracy	10160	1	1588	4	2027-01-02 10:28:36.020487+00
1	train/lr	10160	0.001	1589	4	2027-01-02 10:28:36.020487+00
1	train/loss	10180	0.00048402270582497493	1590	4	2027-01-02 10:28:36.043885+00
1	train/accuracy	10180	1	1591	4	2027-01-02 10:28:36.043885+00
1	train/lr	10180	0.001	1592	4	2027-01-02 10:28:36.043885+00
1	train/loss	10200	0.0004801527197864866	1593	4	2027-01-02 10:28:36.069666+00
1	train/accuracy	10200	1	1594	4	2027-01-02 10:28:36.069666+00
1	train/lr	10200	0.001	1595	4	2027-01-02 10:28:36.069666+00
1	train/loss	10220	0.00047623853591889	1596	4	2027-01-02 10:28:36.091703+00
1	train/accuracy	10220	1	1597	4	2027-01-02 10:28:36.091703+00
1	train/lr	10220	0.001	1598	4	2027-01-02 10:28:36.091703+00
1	train/loss	10240	0.0004720885785777559	1599	4	2027-01-02 10:28:36.120426+00
1	train/accuracy	10240	1	1600	4	2027-01-02 10:28:36.120426+00
1	train/lr	10240	0.001	1601	4	2027-01-02 10:28:36.120426+00
1	train/loss	10260	0.0004678146027111546	1602	4	2027-01-02 10:28:36.143731+00
1	train/accuracy	10260	1	1603	4	2027-01-02 10:28:36.143731+00
1	train/lr	10260	0.001	1604	4	2027-01-02 10:28:36.143731+00
1	train/loss	10280	0.000463930918330506	1605	4	2027-01-02 10:28:36.178573+00
1	train/accuracy	10280	1	1606	4	2027-01-02 10:28:36.178573+00
1	train/lr	10280	0.001	1607	4	2027-01-02 10:28:36.178573+00
1	train/loss	10300	0.0004601131424007346	1608	4	2027-01-02 10:28:36.209041+00
1	train/accuracy	10300	1	1609	4	2027-01-02 10:28:36.209041+00
1	train/lr	10300	0.001	1610	4	2027-01-02 10:28:36.209041+00
1	train/loss	10320	0.00045646858521846496	1611	4	2027-01-02 10:28:36.243432+00
1	train/accuracy	10320	1	1612	4	2027-01-02 10:28:36.243432+00
1	train/lr	10320	0.001	1613	4	2027-01-02 10:28:36.243432+00
1	train/loss	10340	0.0004525418778300534	1614	4	2027-01-02 10:28:36.263032+00
1	train/accuracy	10340	1	1615	4	2027-01-02 10:28:36.263032+00
1	train/lr	10340	0.001	1616	4	2027-01-02 10:28:36.263032+00
1	train/loss	10360	0.00044881610031282163	1617	4	2027-01-02 10:28:36.284003+00
1	train/accuracy	10360	1	1618	4	2027-01-02 10:28:36.284003+00
1	train/lr	10360	0.001	1619	4	2027-01-02 10:28:36.284003+00
1	train/loss	10380	0.0004451357192772628	1620	4	2027-01-02 10:28:36.304266+00
1	train/accuracy	10380	1	1621	4	2027-01-02 10:28:36.304266+00
1	train/lr	10380	0.001	1622	4	2027-01-02 10:28:36.304266+00
1	train/loss	10400	0.00044142402846871945	1623	4	2027-01-02 10:28:36.323392+00
1	train/accuracy	10400	1	1624	4	2027-01-02 10:28:36.323392+00
1	train/lr	10400	0.001	1625	4	2027-01-02 10:28:36.323392+00
1	train/loss	10420	0.0004377120040108157	1626	4	2027-01-02 10:28:36.344306+00
1	train/accuracy	10420	1	1627	4	2027-01-02 10:28:36.344306+00
1	train/lr	10420	0.001	1628	4	2027-01-02 10:28:36.344306+00
1	train/loss	10440	0.00043390395357828065	1629	4	2027-01-02 10:28:36.36456+00
1	train/accuracy	10440	1	1630	4	2027-01-02 10:28:36.36456+00
1	train/lr	10440	0.001	1631	4	2027-01-02 10:28:36.36456+00
1	train/loss	10460	0.00043017074534184977	1632	4	2027-01-02 10:28:36.387175+00
1	train/accuracy	10460	1	1633	4	2027-01-02 10:28:36.387175+00
1	train/lr	10460	0.001	1634	4	2027-01-02 10:28:36.387175+00
1	train/loss	10480	0.00042654598370505927	1635	4	2027-01-02 10:28:36.417222+00
1	train/accuracy	10480	1	1636	4	2027-01-02 10:28:36.417222+00
1	train/lr	10480	0.001	1637	4	2027-01-02 10:28:36.417222+00
1	train/loss	10500	0.00042281318673230016	1638	4	2027-01-02 10:28:36.437365+00
1	train/accuracy	10500	1	1639	4	2027-01-02 10:28:36.437365+00
1	train/lr	10500	0.001	1640	4	2027-01-02 10:28:36.437365+00
1	train/loss	10520	0.0004192159645582079	1641	4	2027-01-02 10:28:36.457119+00
1	train/accuracy	10520	1	1642	4	2027-01-02 10:28:36.457119+00
1	train/loss	8420	0.0010275406065055584	1326	4	2027-01-02 10:28:33.768096+00
1	train/accuracy	8420	1	1327	4	2027-01-02 10:28:33.768096+00
1	train/lr	8420	0.001	1328	4	2027-01-02 10:28:33.768096+00
1	train/loss	8440	0.0010182620652493504	1329	4	2027-01-02 10:28:33.794875+00
1	train/accuracy	8440	1	1330	4	2027-01-02 10:28:33.794875+00
1	train/lr	8440	0.001	1331	4	2027-01-02 10:28:33.794875+00
1	train/loss	8460	0.0010093109444455509	1332	4	2027-01-02 10:28:33.816275+00
1	train/accuracy	8460	1	1333	4	2027-01-02 10:28:33.816275+00
1	train/lr	8460	0.001	1334	4	2027-01-02 10:28:33.816275+00
1	train/loss	8480	0.000999851611571078	1335	4	2027-01-02 10:28:33.853655+00
1	train/accuracy	8480	1	1336	4	2027-01-02 10:28:33.853655+00
1	train/lr	8480	0.001	1337	4	2027-01-02 10:28:33.853655+00
1	train/loss	8500	0.0009906304996449664	1338	4	2027-01-02 10:28:33.87603+00
1	train/accuracy	8500	1	1339	4	2027-01-02 10:28:33.87603+00
1	train/lr	8500	0.001	1340	4	2027-01-02 10:28:33.87603+00
1	train/loss	8520	0.0009821620834692432	1341	4	2027-01-02 10:28:33.902569+00
1	train/accuracy	8520	1	1342	4	2027-01-02 10:28:33.902569+00
1	train/lr	8520	0.001	1343	4	2027-01-02 10:28:33.902569+00
1	train/loss	8540	0.0009739299406450103	1344	4	2027-01-02 10:28:33.927839+00
1	train/accuracy	8540	1	1345	4	2027-01-02 10:28:33.927839+00
1	train/lr	8540	0.001	1346	4	2027-01-02 10:28:33.927839+00
1	train/loss	8560	0.0009655185635032516	1347	4	2027-01-02 10:28:33.952117+00
1	train/accuracy	8560	1	1348	4	2027-01-02 10:28:33.952117+00
1	train/lr	8560	0.001	1349	4	2027-01-02 10:28:33.952117+00
1	train/loss	8580	0.0009566820974361837	1350	4	2027-01-02 10:28:33.972329+00
1	train/accuracy	8580	1	1351	4	2027-01-02 10:28:33.972329+00
1	train/lr	8580	0.001	1352	4	2027-01-02 10:28:33.972329+00
1	train/loss	8600	0.0009478285143346953	1353	4	2027-01-02 10:28:34.011717+00
1	train/accuracy	8600	1	1354	4	2027-01-02 10:28:34.011717+00
1	train/lr	8600	0.001	1355	4	2027-01-02 10:28:34.011717+00
1	train/loss	8620	0.0009401591518867094	1356	4	2027-01-02 10:28:34.038863+00
1	train/accuracy	8620	1	1357	4	2027-01-02 10:28:34.038863+00
1	train/lr	8620	0.001	1358	4	2027-01-02 10:28:34.038863+00
1	train/loss	8640	0.0009317909568159627	1359	4	2027-01-02 10:28:34.063673+00
1	train/accuracy	8640	1	1360	4	2027-01-02 10:28:34.063673+00
1	train/lr	8640	0.001	1361	4	2027-01-02 10:28:34.063673+00
1	train/loss	8660	0.0009238988477591192	1362	4	2027-01-02 10:28:34.091561+00
1	train/accuracy	8660	1	1363	4	2027-01-02 10:28:34.091561+00
1	train/lr	8660	0.001	1364	4	2027-01-02 10:28:34.091561+00
1	train/loss	8680	0.0009155730176890093	1365	4	2027-01-02 10:28:34.114592+00
1	train/accuracy	8680	1	1366	4	2027-01-02 10:28:34.114592+00
1	train/lr	8680	0.001	1367	4	2027-01-02 10:28:34.114592+00
1	train/loss	8700	0.0009072553833952092	1368	4	2027-01-02 10:28:34.143267+00
1	train/accuracy	8700	1	1369	4	2027-01-02 10:28:34.143267+00
1	train/lr	8700	0.001	1370	4	2027-01-02 10:28:34.143267+00
1	train/loss	8720	0.0008995389710164729	1371	4	2027-01-02 10:28:34.165617+00
1	train/accuracy	8720	1	1372	4	2027-01-02 10:28:34.165617+00
1	train/lr	8720	0.001	1373	4	2027-01-02 10:28:34.165617+00
1	train/loss	8740	0.000891904991058746	1374	4	2027-01-02 10:28:34.188772+00
1	train/accuracy	8740	1	1375	4	2027-01-02 10:28:34.188772+00
1	train/lr	8740	0.001	1376	4	2027-01-02 10:28:34.188772+00
1	train/loss	8760	0.000884187860719976	1377	4	2027-01-02 10:28:34.212486+00
1	train/accuracy	8760	1	1378	4	2027-01-02 10:28:34.212486+00
1	train/lr	8760	0.001	1379	4	2027-01-02 10:28:34.212486+00
1	train/loss	8780	0.0008764578137866134	1380	4	2027-01-02 10:28:34.234538+00
1	train/accuracy	8780	1	1381	4	2027-01-02 10:28:34.234538+00
1	train/lr	8780	0.001	1382	4	2027-01-02 10:28:34.234538+00
1	train/loss	8800	0.0008693110697562146	1383	4	2027-01-02 10:28:34.260755+00
1	train/accuracy	8800	1	1384	4	2027-01-02 10:28:34.260755+00
1	train/lr	8800	0.001	1385	4	2027-01-02 10:28:34.260755+00
1	train/loss	8820	0.0008623601837875007	1386	4	2027-01-02 10:28:34.283634+00
1	train/accuracy	8820	1	1387	4	2027-01-02 10:28:34.283634+00
1	train/lr	8820	0.001	1388	4	2027-01-02 10:28:34.283634+00
1	train/loss	8840	0.0008547915602173669	1389	4	2027-01-02 10:28:34.312172+00
1	train/accuracy	8840	1	1390	4	2027-01-02 10:28:34.312172+00
1	train/lr	8840	0.001	1391	4	2027-01-02 10:28:34.312172+00
1	train/loss	8860	0.0008473259240909593	1392	4	2027-01-02 10:28:34.336563+00
1	train/accuracy	8860	1	1393	4	2027-01-02 10:28:34.336563+00
1	train/lr	8860	0.001	1394	4	2027-01-02 10:28:34.336563+00
1	train/loss	8880	0.0008398063837867576	1395	4	2027-01-02 10:28:34.359587+00
1	train/accuracy	8880	1	1396	4	2027-01-02 10:28:34.359587+00
1	train/lr	8880	0.001	1397	4	2027-01-02 10:28:34.359587+00
1	train/loss	8900	0.0008326064764971945	1398	4	2027-01-02 10:28:34.385074+00
1	train/accuracy	8900	1	1399	4	2027-01-02 10:28:34.385074+00
1	train/lr	8900	0.001	1400	4	2027-01-02 10:28:34.385074+00
1	train/loss	8920	0.000825164582607072	1401	4	2027-01-02 10:28:34.411704+00
1	train/accuracy	8920	1	1402	4	2027-01-02 10:28:34.411704+00
1	train/lr	8920	0.001	1403	4	2027-01-02 10:28:34.411704+00
1	train/loss	8940	0.0008182923197514232	1404	4	2027-01-02 10:28:34.442156+00
1	train/accuracy	8940	1	1405	4	2027-01-02 10:28:34.442156+00
1	train/lr	8940	0.001	1406	4	2027-01-02 10:28:34.442156+00
1	train/loss	8960	0.0008116196040154555	1407	4	2027-01-02 10:28:34.465173+00
1	train/accuracy	8960	1	1408	4	2027-01-02 10:28:34.465173+00
1	train/lr	8960	0.001	1409	4	2027-01-02 10:28:34.465173+00
1	train/loss	8980	0.0008051581071167429	1410	4	2027-01-02 10:28:34.493685+00
1	train/accuracy	8980	1	1411	4	2027-01-02 10:28:34.493685+00
1	train/lr	8980	0.001	1412	4	2027-01-02 10:28:34.493685+00
1	train/loss	9000	0.0007986179280615525	1413	4	2027-01-02 10:28:34.520306+00
1	train/accuracy	9000	1	1414	4	2027-01-02 10:28:34.520306+00
1	train/lr	9000	0.001	1415	4	2027-01-02 10:28:34.520306+00
1	train/loss	9020	0.0007921239681014118	1416	4	2027-01-02 10:28:34.56117+00
1	train/accuracy	9020	1	1417	4	2027-01-02 10:28:34.56117+00
1	train/lr	9020	0.001	1418	4	2027-01-02 10:28:34.56117+00
1	train/loss	9040	0.0007853547837372831	1419	4	2027-01-02 10:28:34.583895+00
1	train/accuracy	9040	1	1420	4	2027-01-02 10:28:34.583895+00
1	train/lr	9040	0.001	1421	4	2027-01-02 10:28:34.583895+00
1	train/loss	9060	0.0007784712794287967	1422	4	2027-01-02 10:28:34.613027+00
1	train/accuracy	9060	1	1423	4	2027-01-02 10:28:34.613027+00
1	train/lr	9060	0.001	1424	4	2027-01-02 10:28:34.613027+00
1	train/loss	9080	0.0007717865224745961	1425	4	2027-01-02 10:28:34.636674+00
1	train/accuracy	9080	1	1426	4	2027-01-02 10:28:34.636674+00
1	train/lr	9080	0.001	1427	4	2027-01-02 10:28:34.636674+00
1	train/loss	9100	0.0007651659541167917	1428	4	2027-01-02 10:28:34.661589+00
1	train/accuracy	9100	1	1429	4	2027-01-02 10:28:34.661589+00
1	train/lr	9100	0.001	1430	4	2027-01-02 10:28:34.661589+00
1	train/loss	9120	0.0007591636699913038	1431	4	2027-01-02 10:28:34.687387+00
1	train/accuracy	9120	1	1432	4	2027-01-02 10:28:34.687387+00
1	train/lr	9120	0.001	1433	4	2027-01-02 10:28:34.687387+00
1	train/loss	9140	0.0007525730496716868	1434	4	2027-01-02 10:28:34.712929+00
1	train/accuracy	9140	1	1435	4	2027-01-02 10:28:34.712929+00
1	train/lr	9140	0.001	1436	4	2027-01-02 10:28:34.712929+00
1	train/loss	9160	0.0007459324077825766	1437	4	2027-01-02 10:28:34.735511+00
1	train/accuracy	9160	1	1438	4	2027-01-02 10:28:34.735511+00
1	train/lr	9160	0.001	1439	4	2027-01-02 10:28:34.735511+00
1	train/loss	9180	0.0007394293307525741	1440	4	2027-01-02 10:28:34.759827+00
1	train/accuracy	9180	1	1441	4	2027-01-02 10:28:34.759827+00
1	train/lr	9180	0.001	1442	4	2027-01-02 10:28:34.759827+00
1	train/loss	9200	0.0007331632068353183	1443	4	2027-01-02 10:28:34.790437+00
1	train/accuracy	9200	1	1444	4	2027-01-02 10:28:34.790437+00
1	train/lr	9200	0.001	1445	4	2027-01-02 10:28:34.790437+00
1	train/loss	9220	0.0007272484854921286	1446	4	2027-01-02 10:28:34.813263+00
1	train/accuracy	9220	1	1447	4	2027-01-02 10:28:34.813263+00
1	train/lr	9220	0.001	1448	4	2027-01-02 10:28:34.813263+00
1	train/loss	9240	0.0007212133700581821	1449	4	2027-01-02 10:28:34.84017+00
1	train/accuracy	9240	1	1450	4	2027-01-02 10:28:34.84017+00
1	train/lr	9240	0.001	1451	4	2027-01-02 10:28:34.84017+00
1	train/loss	9260	0.0007151259350566024	1452	4	2027-01-02 10:28:34.862176+00
1	train/accuracy	9260	1	1453	4	2027-01-02 10:28:34.862176+00
1	train/lr	9260	0.001	1454	4	2027-01-02 10:28:34.862176+00
1	train/loss	9280	0.0007088409202952863	1455	4	2027-01-02 10:28:34.88997+00
1	train/accuracy	9280	1	1456	4	2027-01-02 10:28:34.88997+00
1	train/lr	9280	0.001	1457	4	2027-01-02 10:28:34.88997+00
1	train/loss	9300	0.0007027149445953861	1458	4	2027-01-02 10:28:34.911855+00
1	train/accuracy	9300	1	1459	4	2027-01-02 10:28:34.911855+00
1	train/lr	9300	0.001	1460	4	2027-01-02 10:28:34.911855+00
1	train/loss	9320	0.0006965327099621661	1461	4	2027-01-02 10:28:34.938025+00
1	train/accuracy	9320	1	1462	4	2027-01-02 10:28:34.938025+00
1	train/lr	9320	0.001	1463	4	2027-01-02 10:28:34.938025+00
1	train/loss	9340	0.0006908921443666897	1464	4	2027-01-02 10:28:34.961642+00
1	train/accuracy	9340	1	1465	4	2027-01-02 10:28:34.961642+00
1	train/lr	9340	0.001	1466	4	2027-01-02 10:28:34.961642+00
1	train/loss	9360	0.0006852670910145232	1467	4	2027-01-02 10:28:34.984999+00
1	train/accuracy	9360	1	1468	4	2027-01-02 10:28:34.984999+00
1	train/lr	9360	0.001	1469	4	2027-01-02 10:28:34.984999+00
1	train/loss	9380	0.0006791411488921841	1470	4	2027-01-02 10:28:35.012286+00
1	train/accuracy	9380	1	1471	4	2027-01-02 10:28:35.012286+00
1	train/lr	9380	0.001	1472	4	2027-01-02 10:28:35.012286+00
1	train/loss	9400	0.000673381712388348	1473	4	2027-01-02 10:28:35.036474+00
1	train/accuracy	9400	1	1474	4	2027-01-02 10:28:35.036474+00
1	train/lr	9400	0.001	1475	4	2027-01-02 10:28:35.036474+00
1	train/loss	9420	0.0006679167256299626	1476	4	2027-01-02 10:28:35.063342+00
1	train/accuracy	9420	1	1477	4	2027-01-02 10:28:35.063342+00
1	train/lr	9420	0.001	1478	4	2027-01-02 10:28:35.063342+00
1	train/loss	9440	0.0006622209529194987	1479	4	2027-01-02 10:28:35.087185+00
1	train/accuracy	9440	1	1480	4	2027-01-02 10:28:35.087185+00
1	train/lr	9440	0.001	1481	4	2027-01-02 10:28:35.087185+00
1	train/loss	9460	0.0006567710980881522	1482	4	2027-01-02 10:28:35.109565+00
1	train/accuracy	9460	1	1483	4	2027-01-02 10:28:35.109565+00
1	train/lr	9460	0.001	1484	4	2027-01-02 10:28:35.109565+00
1	train/loss	9480	0.0006512745204000148	1485	4	2027-01-02 10:28:35.132319+00
1	train/accuracy	9480	1	1486	4	2027-01-02 10:28:35.132319+00
1	train/lr	9480	0.001	1487	4	2027-01-02 10:28:35.132319+00
1	train/loss	9500	0.00064607776636655	1488	4	2027-01-02 10:28:35.153775+00
1	train/accuracy	9500	1	1489	4	2027-01-02 10:28:35.153775+00
1	train/lr	9500	0.001	1490	4	2027-01-02 10:28:35.153775+00
1	train/loss	9520	0.0006406138763850322	1491	4	2027-01-02 10:28:35.181325+00
1	train/accuracy	9520	1	1492	4	2027-01-02 10:28:35.181325+00
1	train/lr	9520	0.001	1493	4	2027-01-02 10:28:35.181325+00
1	train/loss	9540	0.0006349497899783593	1494	4	2027-01-02 10:28:35.201627+00
1	train/accuracy	9540	1	1495	4	2027-01-02 10:28:35.201627+00
1	train/lr	9540	0.001	1496	4	2027-01-02 10:28:35.201627+00
1	train/loss	9560	0.0006296395806596076	1497	4	2027-01-02 10:28:35.224563+00
1	train/accuracy	9560	1	1498	4	2027-01-02 10:28:35.224563+00
1	train/lr	9560	0.001	1499	4	2027-01-02 10:28:35.224563+00
1	train/loss	9580	0.000624112914010766	1500	4	2027-01-02 10:28:35.258568+00
1	train/accuracy	9580	1	1501	4	2027-01-02 10:28:35.258568+00
1	train/lr	9580	0.001	1502	4	2027-01-02 10:28:35.258568+00
1	train/loss	9600	0.0006188360038248828	1503	4	2027-01-02 10:28:35.281615+00
1	train/accuracy	9600	1	1504	4	2027-01-02 10:28:35.281615+00
1	train/lr	9600	0.001	1505	4	2027-01-02 10:28:35.281615+00
1	train/loss	9620	0.0006136103616095293	1506	4	2027-01-02 10:28:35.30839+00
1	train/accuracy	9620	1	1507	4	2027-01-02 10:28:35.30839+00
1	train/lr	9620	0.001	1508	4	2027-01-02 10:28:35.30839+00
1	train/loss	9640	0.0006084544116871453	1509	4	2027-01-02 10:28:35.331318+00
1	train/accuracy	9640	1	1510	4	2027-01-02 10:28:35.331318+00
1	train/lr	9640	0.001	1511	4	2027-01-02 10:28:35.331318+00
1	train/loss	9660	0.000603403329994369	1512	4	2027-01-02 10:28:35.358488+00
1	train/accuracy	9660	1	1513	4	2027-01-02 10:28:35.358488+00
1	train/lr	9660	0.001	1514	4	2027-01-02 10:28:35.358488+00
1	train/loss	9680	0.000598706327223595	1515	4	2027-01-02 10:28:35.38285+00
1	train/accuracy	9680	1	1516	4	2027-01-02 10:28:35.38285+00
1	train/lr	9680	0.001	1517	4	2027-01-02 10:28:35.38285+00
1	train/loss	9700	0.0005936569070055722	1518	4	2027-01-02 10:28:35.408301+00
1	train/accuracy	9700	1	1519	4	2027-01-02 10:28:35.408301+00
1	train/lr	9700	0.001	1520	4	2027-01-02 10:28:35.408301+00
1	train/loss	9720	0.0005884945529868599	1521	4	2027-01-02 10:28:35.430157+00
1	train/accuracy	9720	1	1522	4	2027-01-02 10:28:35.430157+00
1	train/lr	9720	0.001	1523	4	2027-01-02 10:28:35.430157+00
1	train/loss	9740	0.0005836458418540329	1524	4	2027-01-02 10:28:35.454015+00
1	train/accuracy	9740	1	1525	4	2027-01-02 10:28:35.454015+00
1	train/lr	9740	0.001	1526	4	2027-01-02 10:28:35.454015+00
1	train/loss	9760	0.0005783767265293627	1527	4	2027-01-02 10:28:35.484943+00
1	train/accuracy	9760	1	1528	4	2027-01-02 10:28:35.484943+00
1	train/lr	9760	0.001	1529	4	2027-01-02 10:28:35.484943+00
1	train/loss	9780	0.0005737377932992122	1530	4	2027-01-02 10:28:35.52187+00
1	train/accuracy	9780	1	1531	4	2027-01-02 10:28:35.52187+00
1	train/lr	9780	0.001	1532	4	2027-01-02 10:28:35.52187+00
1	train/loss	9800	0.0005688383831954057	1533	4	2027-01-02 10:28:35.565935+00
1	train/accuracy	9800	1	1534	4	2027-01-02 10:28:35.565935+00
1	train/lr	9800	0.001	1535	4	2027-01-02 10:28:35.565935+00
1	train/loss	9820	0.0005639803501843424	1536	4	2027-01-02 10:28:35.601592+00
1	train/accuracy	9820	1	1537	4	2027-01-02 10:28:35.601592+00
1	train/lr	9820	0.001	1538	4	2027-01-02 10:28:35.601592+00
1	train/loss	9840	0.0005590501733987932	1539	4	2027-01-02 10:28:35.624199+00
1	train/accuracy	9840	1	1540	4	2027-01-02 10:28:35.624199+00
1	train/lr	9840	0.001	1541	4	2027-01-02 10:28:35.624199+00
1	train/loss	9860	0.0005544280757021625	1542	4	2027-01-02 10:28:35.652249+00
1	train/accuracy	9860	1	1543	4	2027-01-02 10:28:35.652249+00
1	train/lr	9860	0.001	1544	4	2027-01-02 10:28:35.652249+00
1	train/loss	9880	0.0005501070569103782	1545	4	2027-01-02 10:28:35.675014+00
1	train/accuracy	9880	1	1546	4	2027-01-02 10:28:35.675014+00
1	train/lr	9880	0.001	1547	4	2027-01-02 10:28:35.675014+00
1	train/loss	9900	0.0005457562924306871	1548	4	2027-01-02 10:28:35.705444+00
1	train/accuracy	9900	1	1549	4	2027-01-02 10:28:35.705444+00
1	train/lr	9900	0.001	1550	4	2027-01-02 10:28:35.705444+00
1	train/loss	9920	0.0005409553786120267	1551	4	2027-01-02 10:28:35.728385+00
1	train/accuracy	9920	1	1552	4	2027-01-02 10:28:35.728385+00
1	train/lr	9920	0.001	1553	4	2027-01-02 10:28:35.728385+00
1	train/loss	9940	0.0005360735967032442	1554	4	2027-01-02 10:28:35.750133+00
1	train/accuracy	9940	1	1555	4	2027-01-02 10:28:35.750133+00
1	train/lr	9940	0.001	1556	4	2027-01-02 10:28:35.750133+00
1	test/loss	85	0.6410055756568909	2295	7	2027-01-02 10:28:50.869438+00
1	test/accuracy	85	0.575	2296	7	2027-01-02 10:28:50.869438+00
1	test/samples	85	40	2297	7	2027-01-02 10:28:50.869438+00
1	test/precision_macro	85	0.7702702702702703	2298	7	2027-01-02 10:28:50.869438+00
1	test/recall_macro	85	0.575	2299	7	2027-01-02 10:28:50.869438+00
1	test/f1_macro	85	0.4813119755911518	2300	7	2027-01-02 10:28:50.869438+00
1	train/lr	10520	0.001	1643	4	2027-01-02 10:28:36.457119+00
1	train/loss	10540	0.0004156442122670391	1644	4	2027-01-02 10:28:36.489079+00
1	train/accuracy	10540	1	1645	4	2027-01-02 10:28:36.489079+00
1	train/lr	10540	0.001	1646	4	2027-01-02 10:28:36.489079+00
1	train/loss	10560	0.00041223363655877327	1647	4	2027-01-02 10:28:36.508501+00
1	train/accuracy	10560	1	1648	4	2027-01-02 10:28:36.508501+00
1	train/lr	10560	0.001	1649	4	2027-01-02 10:28:36.508501+00
1	train/loss	10580	0.0004089139965553595	1650	4	2027-01-02 10:28:36.527257+00
1	train/accuracy	10580	1	1651	4	2027-01-02 10:28:36.527257+00
1	train/lr	10580	0.001	1652	4	2027-01-02 10:28:36.527257+00
1	train/loss	10600	0.00040575811126964745	1653	4	2027-01-02 10:28:36.548301+00
1	train/accuracy	10600	1	1654	4	2027-01-02 10:28:36.548301+00
1	train/lr	10600	0.001	1655	4	2027-01-02 10:28:36.548301+00
1	train/loss	10620	0.00040261722227335887	1656	4	2027-01-02 10:28:36.590058+00
1	train/accuracy	10620	1	1657	4	2027-01-02 10:28:36.590058+00
1	train/lr	10620	0.001	1658	4	2027-01-02 10:28:36.590058+00
1	train/loss	10640	0.0003994569424321526	1659	4	2027-01-02 10:28:36.614328+00
1	train/accuracy	10640	1	1660	4	2027-01-02 10:28:36.614328+00
1	train/lr	10640	0.001	1661	4	2027-01-02 10:28:36.614328+00
1	train/loss	10660	0.000396152649463565	1662	4	2027-01-02 10:28:36.637698+00
1	train/accuracy	10660	1	1663	4	2027-01-02 10:28:36.637698+00
1	train/lr	10660	0.001	1664	4	2027-01-02 10:28:36.637698+00
1	train/loss	10680	0.00039288338118510454	1665	4	2027-01-02 10:28:36.659364+00
1	train/accuracy	10680	1	1666	4	2027-01-02 10:28:36.659364+00
1	train/lr	10680	0.001	1667	4	2027-01-02 10:28:36.659364+00
1	train/loss	10700	0.00038972983425943265	1668	4	2027-01-02 10:28:36.680907+00
1	train/accuracy	10700	1	1669	4	2027-01-02 10:28:36.680907+00
1	train/lr	10700	0.001	1670	4	2027-01-02 10:28:36.680907+00
1	train/loss	10720	0.00038666806051116656	1671	4	2027-01-02 10:28:36.70148+00
1	train/accuracy	10720	1	1672	4	2027-01-02 10:28:36.70148+00
1	train/lr	10720	0.001	1673	4	2027-01-02 10:28:36.70148+00
1	train/loss	10740	0.0003833566824313665	1674	4	2027-01-02 10:28:36.729906+00
1	train/accuracy	10740	1	1675	4	2027-01-02 10:28:36.729906+00
1	train/lr	10740	0.001	1676	4	2027-01-02 10:28:36.729906+00
1	train/loss	10760	0.0003800802691502385	1677	4	2027-01-02 10:28:36.750464+00
1	train/accuracy	10760	1	1678	4	2027-01-02 10:28:36.750464+00
1	train/lr	10760	0.001	1679	4	2027-01-02 10:28:36.750464+00
1	train/loss	10780	0.0003770204275251426	1680	4	2027-01-02 10:28:36.768516+00
1	train/accuracy	10780	1	1681	4	2027-01-02 10:28:36.768516+00
1	train/lr	10780	0.001	1682	4	2027-01-02 10:28:36.768516+00
1	train/loss	10800	0.0003737069180322185	1683	4	2027-01-02 10:28:36.789156+00
1	train/accuracy	10800	1	1684	4	2027-01-02 10:28:36.789156+00
1	train/lr	10800	0.001	1685	4	2027-01-02 10:28:36.789156+00
1	train/loss	10820	0.0003704796346839332	1686	4	2027-01-02 10:28:36.820168+00
1	train/accuracy	10820	1	1687	4	2027-01-02 10:28:36.820168+00
1	train/lr	10820	0.001	1688	4	2027-01-02 10:28:36.820168+00
1	train/loss	10840	0.0003672713389548605	1689	4	2027-01-02 10:28:36.841063+00
1	train/accuracy	10840	1	1690	4	2027-01-02 10:28:36.841063+00
1	train/lr	10840	0.001	1691	4	2027-01-02 10:28:36.841063+00
1	train/loss	10860	0.0003640004262116555	1692	4	2027-01-02 10:28:36.864342+00
1	train/accuracy	10860	1	1693	4	2027-01-02 10:28:36.864342+00
1	train/lr	10860	0.001	1694	4	2027-01-02 10:28:36.864342+00
1	train/loss	10880	0.00036100542058340726	1695	4	2027-01-02 10:28:36.893882+00
1	train/accuracy	10880	1	1696	4	2027-01-02 10:28:36.893882+00
1	train/lr	10880	0.001	1697	4	2027-01-02 10:28:36.893882+00
1	train/loss	10900	0.00035790465955034124	1698	4	2027-01-02 10:28:36.925253+00
1	train/accuracy	10900	1	1699	4	2027-01-02 10:28:36.925253+00
1	train/lr	10900	0.001	1700	4	2027-01-02 10:28:36.925253+00
1	train/loss	10920	0.00035472130914697756	1701	4	2027-01-02 10:28:36.949306+00
1	train/accuracy	10920	1	1702	4	2027-01-02 10:28:36.949306+00
1	train/lr	10920	0.001	1703	4	2027-01-02 10:28:36.949306+00
1	train/loss	10940	0.00035175230223595045	1704	4	2027-01-02 10:28:36.975496+00
1	train/accuracy	10940	1	1705	4	2027-01-02 10:28:36.975496+00
1	train/lr	10940	0.001	1706	4	2027-01-02 10:28:36.975496+00
1	train/loss	10960	0.0003486350095389187	1707	4	2027-01-02 10:28:36.996539+00
1	train/accuracy	10960	1	1708	4	2027-01-02 10:28:36.996539+00
1	train/lr	10960	0.001	1709	4	2027-01-02 10:28:36.996539+00
1	train/loss	10980	0.00034549365864222636	1710	4	2027-01-02 10:28:37.018943+00
1	train/accuracy	10980	1	1711	4	2027-01-02 10:28:37.018943+00
1	train/lr	10980	0.001	1712	4	2027-01-02 10:28:37.018943+00
1	train/loss	11000	0.0003425729798215577	1713	4	2027-01-02 10:28:37.046442+00
1	train/accuracy	11000	1	1714	4	2027-01-02 10:28:37.046442+00
1	train/lr	11000	0.001	1715	4	2027-01-02 10:28:37.046442+00
1	train/loss	11020	0.0003396673700130172	1716	4	2027-01-02 10:28:37.067619+00
1	train/accuracy	11020	1	1717	4	2027-01-02 10:28:37.067619+00
1	train/lr	11020	0.001	1718	4	2027-01-02 10:28:37.067619+00
1	train/loss	11040	0.00033684572894639424	1719	4	2027-01-02 10:28:37.088501+00
1	train/accuracy	11040	1	1720	4	2027-01-02 10:28:37.088501+00
1	train/lr	11040	0.001	1721	4	2027-01-02 10:28:37.088501+00
1	train/loss	11060	0.0003338845518138024	1722	4	2027-01-02 10:28:37.114783+00
1	train/accuracy	11060	1	1723	4	2027-01-02 10:28:37.114783+00
1	train/lr	11060	0.001	1724	4	2027-01-02 10:28:37.114783+00
1	train/loss	11080	0.00033116192239626924	1725	4	2027-01-02 10:28:37.13688+00
1	train/accuracy	11080	1	1726	4	2027-01-02 10:28:37.13688+00
1	train/lr	11080	0.001	1727	4	2027-01-02 10:28:37.13688+00
1	train/loss	11100	0.00032835344152133347	1728	4	2027-01-02 10:28:37.159195+00
1	train/accuracy	11100	1	1729	4	2027-01-02 10:28:37.159195+00
1	train/lr	11100	0.001	1730	4	2027-01-02 10:28:37.159195+00
1	train/loss	11120	0.0003255600499623806	1731	4	2027-01-02 10:28:37.178282+00
1	train/accuracy	11120	1	1732	4	2027-01-02 10:28:37.178282+00
1	train/lr	11120	0.001	1733	4	2027-01-02 10:28:37.178282+00
1	train/loss	11140	0.00032286101203853095	1734	4	2027-01-02 10:28:37.207167+00
1	train/accuracy	11140	1	1735	4	2027-01-02 10:28:37.207167+00
1	train/lr	11140	0.001	1736	4	2027-01-02 10:28:37.207167+00
1	train/loss	11160	0.0003200673886444624	1737	4	2027-01-02 10:28:37.229162+00
1	train/accuracy	11160	1	1738	4	2027-01-02 10:28:37.229162+00
1	train/lr	11160	0.001	1739	4	2027-01-02 10:28:37.229162+00
1	train/loss	11180	0.0003174690290064531	1740	4	2027-01-02 10:28:37.255728+00
1	train/accuracy	11180	1	1741	4	2027-01-02 10:28:37.255728+00
1	train/lr	11180	0.001	1742	4	2027-01-02 10:28:37.255728+00
1	train/loss	11200	0.00031474561212628424	1743	4	2027-01-02 10:28:37.306184+00
1	train/accuracy	11200	1	1744	4	2027-01-02 10:28:37.306184+00
1	train/lr	11200	0.001	1745	4	2027-01-02 10:28:37.306184+00
1	train/loss	11220	0.0003120941558803237	1746	4	2027-01-02 10:28:37.334088+00
1	train/accuracy	11220	1	1747	4	2027-01-02 10:28:37.334088+00
1	train/lr	11220	0.001	1748	4	2027-01-02 10:28:37.334088+00
1	train/loss	11240	0.00030938011020004304	1749	4	2027-01-02 10:28:37.359612+00
1	train/accuracy	11240	1	1750	4	2027-01-02 10:28:37.359612+00
1	train/lr	11240	0.001	1751	4	2027-01-02 10:28:37.359612+00
1	train/loss	11260	0.0003067043824656237	1752	4	2027-01-02 10:28:37.380767+00
1	train/accuracy	11260	1	1753	4	2027-01-02 10:28:37.380767+00
1	train/lr	11260	0.001	1754	4	2027-01-02 10:28:37.380767+00
1	train/loss	11280	0.00030406942451500563	1755	4	2027-01-02 10:28:37.413057+00
1	train/accuracy	11280	1	1756	4	2027-01-02 10:28:37.413057+00
1	train/lr	11280	0.001	1757	4	2027-01-02 10:28:37.413057+00
1	train/loss	11300	0.00030159369526773917	1758	4	2027-01-02 10:28:37.433697+00
1	train/accuracy	11300	1	1759	4	2027-01-02 10:28:37.433697+00
1	train/lr	11300	0.001	1760	4	2027-01-02 10:28:37.433697+00
1	train/loss	11320	0.0002991074879163706	1761	4	2027-01-02 10:28:37.453856+00
1	train/accuracy	11320	1	1762	4	2027-01-02 10:28:37.453856+00
1	train/lr	11320	0.001	1763	4	2027-01-02 10:28:37.453856+00
1	train/loss	11340	0.0002966748543258291	1764	4	2027-01-02 10:28:37.487195+00
1	train/accuracy	11340	1	1765	4	2027-01-02 10:28:37.487195+00
1	train/lr	11340	0.001	1766	4	2027-01-02 10:28:37.487195+00
1	train/loss	11360	0.00029432546093507755	1767	4	2027-01-02 10:28:37.507651+00
1	train/accuracy	11360	1	1768	4	2027-01-02 10:28:37.507651+00
1	train/lr	11360	0.001	1769	4	2027-01-02 10:28:37.507651+00
1	train/loss	11380	0.0002919310697285943	1770	4	2027-01-02 10:28:37.529767+00
1	train/accuracy	11380	1	1771	4	2027-01-02 10:28:37.529767+00
1	train/lr	11380	0.001	1772	4	2027-01-02 10:28:37.529767+00
1	train/loss	11400	0.0002896968707490659	1773	4	2027-01-02 10:28:37.553078+00
1	train/accuracy	11400	1	1774	4	2027-01-02 10:28:37.553078+00
1	train/lr	11400	0.001	1775	4	2027-01-02 10:28:37.553078+00
1	train/loss	11420	0.0002872782156127623	1776	4	2027-01-02 10:28:37.592106+00
1	train/accuracy	11420	1	1777	4	2027-01-02 10:28:37.592106+00
1	train/lr	11420	0.001	1778	4	2027-01-02 10:28:37.592106+00
1	train/loss	11440	0.0002850142029421624	1779	4	2027-01-02 10:28:37.613183+00
1	train/accuracy	11440	1	1780	4	2027-01-02 10:28:37.613183+00
1	train/lr	11440	0.001	1781	4	2027-01-02 10:28:37.613183+00
1	train/loss	11460	0.00028242556651536223	1782	4	2027-01-02 10:28:37.633115+00
1	train/accuracy	11460	1	1783	4	2027-01-02 10:28:37.633115+00
1	train/lr	11460	0.001	1784	4	2027-01-02 10:28:37.633115+00
1	train/loss	11480	0.00028007395790277895	1785	4	2027-01-02 10:28:37.653965+00
1	train/accuracy	11480	1	1786	4	2027-01-02 10:28:37.653965+00
1	train/lr	11480	0.001	1787	4	2027-01-02 10:28:37.653965+00
1	train/loss	11500	0.0002777078782585434	1788	4	2027-01-02 10:28:37.69427+00
1	train/accuracy	11500	1	1789	4	2027-01-02 10:28:37.69427+00
1	train/lr	11500	0.001	1790	4	2027-01-02 10:28:37.69427+00
1	train/loss	11520	0.00027533768435524826	1791	4	2027-01-02 10:28:37.719977+00
1	train/accuracy	11520	1	1792	4	2027-01-02 10:28:37.719977+00
1	train/lr	11520	0.001	1793	4	2027-01-02 10:28:37.719977+00
1	train/loss	11540	0.0002729282004283222	1794	4	2027-01-02 10:28:37.740925+00
1	train/accuracy	11540	1	1795	4	2027-01-02 10:28:37.740925+00
1	train/lr	11540	0.001	1796	4	2027-01-02 10:28:37.740925+00
1	train/loss	11560	0.0002706651765874011	1797	4	2027-01-02 10:28:37.760256+00
1	train/accuracy	11560	1	1798	4	2027-01-02 10:28:37.760256+00
1	train/lr	11560	0.001	1799	4	2027-01-02 10:28:37.760256+00
1	train/loss	12300	0.0001983976487183001	1908	4	2027-01-02 10:28:39.905134+00
1	train/accuracy	12300	1	1909	4	2027-01-02 10:28:39.905134+00
1	train/lr	12300	0.001	1910	4	2027-01-02 10:28:39.905134+00
1	train/loss	12320	0.00019659005611911935	1911	4	2027-01-02 10:28:39.95716+00
1	train/accuracy	12320	1	1912	4	2027-01-02 10:28:39.95716+00
1	train/lr	12320	0.001	1913	4	2027-01-02 10:28:39.95716+00
1	train/loss	12340	0.00019499108275094595	1914	4	2027-01-02 10:28:40.035072+00
1	train/accuracy	12340	1	1915	4	2027-01-02 10:28:40.035072+00
1	train/lr	12340	0.001	1916	4	2027-01-02 10:28:40.035072+00
1	train/loss	12360	0.00019328693517579537	1917	4	2027-01-02 10:28:40.102117+00
1	train/accuracy	12360	1	1918	4	2027-01-02 10:28:40.102117+00
1	train/lr	12360	0.001	1919	4	2027-01-02 10:28:40.102117+00
1	train/loss	12380	0.00019171036141464405	1920	4	2027-01-02 10:28:40.163135+00
1	train/accuracy	12380	1	1921	4	2027-01-02 10:28:40.163135+00
1	train/lr	12380	0.001	1922	4	2027-01-02 10:28:40.163135+00
1	train/loss	12400	0.00019017466194929658	1923	4	2027-01-02 10:28:40.224677+00
1	train/accuracy	12400	1	1924	4	2027-01-02 10:28:40.224677+00
1	train/lr	12400	0.001	1925	4	2027-01-02 10:28:40.224677+00
1	train/loss	12420	0.0001886774263668387	1926	4	2027-01-02 10:28:40.282928+00
1	train/accuracy	12420	1	1927	4	2027-01-02 10:28:40.282928+00
1	train/lr	12420	0.001	1928	4	2027-01-02 10:28:40.282928+00
1	train/loss	12440	0.0001870959005668123	1929	4	2027-01-02 10:28:40.351135+00
1	train/accuracy	12440	1	1930	4	2027-01-02 10:28:40.351135+00
1	train/lr	12440	0.001	1931	4	2027-01-02 10:28:40.351135+00
1	train/loss	12460	0.00018563633297334663	1932	4	2027-01-02 10:28:40.40423+00
1	train/accuracy	12460	1	1933	4	2027-01-02 10:28:40.40423+00
1	train/lr	12460	0.001	1934	4	2027-01-02 10:28:40.40423+00
1	train/loss	12480	0.00018415670424351324	1935	4	2027-01-02 10:28:40.47451+00
1	train/accuracy	12480	1	1936	4	2027-01-02 10:28:40.47451+00
1	train/lr	12480	0.001	1937	4	2027-01-02 10:28:40.47451+00
1	train/loss	12500	0.00018271558095679015	1938	4	2027-01-02 10:28:40.524883+00
1	train/loss	11580	0.0002682539649155129	1800	4	2027-01-02 10:28:37.798536+00
1	train/accuracy	11580	1	1801	4	2027-01-02 10:28:37.798536+00
1	train/lr	11580	0.001	1802	4	2027-01-02 10:28:37.798536+00
1	train/loss	11600	0.0002658504849441178	1803	4	2027-01-02 10:28:37.848085+00
1	train/accuracy	11600	1	1804	4	2027-01-02 10:28:37.848085+00
1	train/lr	11600	0.001	1805	4	2027-01-02 10:28:37.848085+00
1	train/loss	11620	0.000263729031745685	1806	4	2027-01-02 10:28:37.877359+00
1	train/accuracy	11620	1	1807	4	2027-01-02 10:28:37.877359+00
1	train/lr	11620	0.001	1808	4	2027-01-02 10:28:37.877359+00
1	train/loss	11640	0.0002615618322050904	1809	4	2027-01-02 10:28:37.923486+00
1	train/accuracy	11640	1	1810	4	2027-01-02 10:28:37.923486+00
1	train/lr	11640	0.001	1811	4	2027-01-02 10:28:37.923486+00
1	train/loss	11660	0.00025930802491308676	1812	4	2027-01-02 10:28:37.949098+00
1	train/accuracy	11660	1	1813	4	2027-01-02 10:28:37.949098+00
1	train/lr	11660	0.001	1814	4	2027-01-02 10:28:37.949098+00
1	train/loss	11680	0.0002569530538002672	1815	4	2027-01-02 10:28:37.972654+00
1	train/accuracy	11680	1	1816	4	2027-01-02 10:28:37.972654+00
1	train/lr	11680	0.001	1817	4	2027-01-02 10:28:37.972654+00
1	train/loss	11700	0.0002546741588466338	1818	4	2027-01-02 10:28:38.006648+00
1	train/accuracy	11700	1	1819	4	2027-01-02 10:28:38.006648+00
1	train/lr	11700	0.001	1820	4	2027-01-02 10:28:38.006648+00
1	train/loss	11720	0.00025234072680521767	1821	4	2027-01-02 10:28:38.032323+00
1	train/accuracy	11720	1	1822	4	2027-01-02 10:28:38.032323+00
1	train/lr	11720	0.001	1823	4	2027-01-02 10:28:38.032323+00
1	train/loss	11740	0.00025021402837877314	1824	4	2027-01-02 10:28:38.055798+00
1	train/accuracy	11740	1	1825	4	2027-01-02 10:28:38.055798+00
1	train/lr	11740	0.001	1826	4	2027-01-02 10:28:38.055798+00
1	train/loss	11760	0.0002482452142996064	1827	4	2027-01-02 10:28:38.079297+00
1	train/accuracy	11760	1	1828	4	2027-01-02 10:28:38.079297+00
1	train/lr	11760	0.001	1829	4	2027-01-02 10:28:38.079297+00
1	train/loss	11780	0.0002462947660402475	1830	4	2027-01-02 10:28:38.107416+00
1	train/accuracy	11780	1	1831	4	2027-01-02 10:28:38.107416+00
1	train/lr	11780	0.001	1832	4	2027-01-02 10:28:38.107416+00
1	train/loss	11800	0.0002443178262404438	1833	4	2027-01-02 10:28:38.128855+00
1	train/accuracy	11800	1	1834	4	2027-01-02 10:28:38.128855+00
1	train/lr	11800	0.001	1835	4	2027-01-02 10:28:38.128855+00
1	train/loss	11820	0.00024225902889402523	1836	4	2027-01-02 10:28:38.156066+00
1	train/accuracy	11820	1	1837	4	2027-01-02 10:28:38.156066+00
1	train/lr	11820	0.001	1838	4	2027-01-02 10:28:38.156066+00
1	train/loss	11840	0.00024044471651782137	1839	4	2027-01-02 10:28:38.205541+00
1	train/accuracy	11840	1	1840	4	2027-01-02 10:28:38.205541+00
1	train/lr	11840	0.001	1841	4	2027-01-02 10:28:38.205541+00
1	train/loss	11860	0.00023856221397132636	1842	4	2027-01-02 10:28:38.286433+00
1	train/accuracy	11860	1	1843	4	2027-01-02 10:28:38.286433+00
1	train/lr	11860	0.001	1844	4	2027-01-02 10:28:38.286433+00
1	train/loss	11880	0.0002365152396443001	1845	4	2027-01-02 10:28:38.366556+00
1	train/accuracy	11880	1	1846	4	2027-01-02 10:28:38.366556+00
1	train/lr	11880	0.001	1847	4	2027-01-02 10:28:38.366556+00
1	train/loss	11900	0.00023453072574468664	1848	4	2027-01-02 10:28:38.43564+00
1	train/accuracy	11900	1	1849	4	2027-01-02 10:28:38.43564+00
1	train/lr	11900	0.001	1850	4	2027-01-02 10:28:38.43564+00
1	train/loss	11920	0.0002324579579697063	1851	4	2027-01-02 10:28:38.490816+00
1	train/accuracy	11920	1	1852	4	2027-01-02 10:28:38.490816+00
1	train/lr	11920	0.001	1853	4	2027-01-02 10:28:38.490816+00
1	train/loss	11940	0.00023031458142606817	1854	4	2027-01-02 10:28:38.565822+00
1	train/accuracy	11940	1	1855	4	2027-01-02 10:28:38.565822+00
1	train/lr	11940	0.001	1856	4	2027-01-02 10:28:38.565822+00
1	train/loss	11960	0.00022838200159123909	1857	4	2027-01-02 10:28:38.632864+00
1	train/accuracy	11960	1	1858	4	2027-01-02 10:28:38.632864+00
1	train/lr	11960	0.001	1859	4	2027-01-02 10:28:38.632864+00
1	train/loss	11980	0.0002265777292868242	1860	4	2027-01-02 10:28:38.722028+00
1	train/accuracy	11980	1	1861	4	2027-01-02 10:28:38.722028+00
1	train/lr	11980	0.001	1862	4	2027-01-02 10:28:38.722028+00
1	train/loss	12000	0.00022480067233315108	1863	4	2027-01-02 10:28:38.797698+00
1	train/accuracy	12000	1	1864	4	2027-01-02 10:28:38.797698+00
1	train/lr	12000	0.001	1865	4	2027-01-02 10:28:38.797698+00
1	train/loss	12020	0.00022301395655803562	1866	4	2027-01-02 10:28:38.870409+00
1	train/accuracy	12020	1	1867	4	2027-01-02 10:28:38.870409+00
1	train/lr	12020	0.001	1868	4	2027-01-02 10:28:38.870409+00
1	train/loss	12040	0.00022113009963258928	1869	4	2027-01-02 10:28:38.949102+00
1	train/accuracy	12040	1	1870	4	2027-01-02 10:28:38.949102+00
1	train/lr	12040	0.001	1871	4	2027-01-02 10:28:38.949102+00
1	train/loss	12060	0.00021924778061352176	1872	4	2027-01-02 10:28:38.992501+00
1	train/accuracy	12060	1	1873	4	2027-01-02 10:28:38.992501+00
1	train/lr	12060	0.001	1874	4	2027-01-02 10:28:38.992501+00
1	train/loss	12080	0.00021741274598433528	1875	4	2027-01-02 10:28:39.105306+00
1	train/accuracy	12080	1	1876	4	2027-01-02 10:28:39.105306+00
1	train/lr	12080	0.001	1877	4	2027-01-02 10:28:39.105306+00
1	train/loss	12100	0.00021556723386557014	1878	4	2027-01-02 10:28:39.193681+00
1	train/accuracy	12100	1	1879	4	2027-01-02 10:28:39.193681+00
1	train/lr	12100	0.001	1880	4	2027-01-02 10:28:39.193681+00
1	train/loss	12120	0.0002136904057118266	1881	4	2027-01-02 10:28:39.280731+00
1	train/accuracy	12120	1	1882	4	2027-01-02 10:28:39.280731+00
1	train/lr	12120	0.001	1883	4	2027-01-02 10:28:39.280731+00
1	train/loss	12140	0.0002119635137574192	1884	4	2027-01-02 10:28:39.352879+00
1	train/accuracy	12140	1	1885	4	2027-01-02 10:28:39.352879+00
1	train/lr	12140	0.001	1886	4	2027-01-02 10:28:39.352879+00
1	train/loss	12160	0.00021017317928724238	1887	4	2027-01-02 10:28:39.419589+00
1	train/accuracy	12160	1	1888	4	2027-01-02 10:28:39.419589+00
1	train/lr	12160	0.001	1889	4	2027-01-02 10:28:39.419589+00
1	train/loss	12180	0.00020840608434244477	1890	4	2027-01-02 10:28:39.491342+00
1	train/accuracy	12180	1	1891	4	2027-01-02 10:28:39.491342+00
1	train/lr	12180	0.001	1892	4	2027-01-02 10:28:39.491342+00
1	train/loss	12200	0.00020678983031683783	1893	4	2027-01-02 10:28:39.559909+00
1	train/accuracy	12200	1	1894	4	2027-01-02 10:28:39.559909+00
1	train/lr	12200	0.001	1895	4	2027-01-02 10:28:39.559909+00
1	train/loss	12220	0.00020516464308063923	1896	4	2027-01-02 10:28:39.6217+00
1	train/accuracy	12220	1	1897	4	2027-01-02 10:28:39.6217+00
1	train/lr	12220	0.001	1898	4	2027-01-02 10:28:39.6217+00
1	train/loss	12240	0.00020357240268945257	1899	4	2027-01-02 10:28:39.678999+00
1	train/accuracy	12240	1	1900	4	2027-01-02 10:28:39.678999+00
1	train/lr	12240	0.001	1901	4	2027-01-02 10:28:39.678999+00
1	train/loss	12260	0.00020200531128933575	1902	4	2027-01-02 10:28:39.750233+00
1	train/accuracy	12260	1	1903	4	2027-01-02 10:28:39.750233+00
1	train/lr	12260	0.001	1904	4	2027-01-02 10:28:39.750233+00
1	train/loss	12280	0.00020018508886907412	1905	4	2027-01-02 10:28:39.822244+00
1	train/accuracy	12280	1	1906	4	2027-01-02 10:28:39.822244+00
1	train/lr	12280	0.001	1907	4	2027-01-02 10:28:39.822244+00
1	train/accuracy	12500	1	1939	4	2027-01-02 10:28:40.524883+00
1	train/lr	12500	0.001	1940	4	2027-01-02 10:28:40.524883+00
1	train/loss	12520	0.00018116597956995483	1941	4	2027-01-02 10:28:40.54925+00
1	train/accuracy	12520	1	1942	4	2027-01-02 10:28:40.54925+00
1	train/lr	12520	0.001	1943	4	2027-01-02 10:28:40.54925+00
1	train/loss	12540	0.00017948391217253851	1944	4	2027-01-02 10:28:40.582115+00
1	train/accuracy	12540	1	1945	4	2027-01-02 10:28:40.582115+00
1	train/lr	12540	0.001	1946	4	2027-01-02 10:28:40.582115+00
1	train/loss	12560	0.0001779439080073152	1947	4	2027-01-02 10:28:40.606079+00
1	train/accuracy	12560	1	1948	4	2027-01-02 10:28:40.606079+00
1	train/lr	12560	0.001	1949	4	2027-01-02 10:28:40.606079+00
1	train/loss	12580	0.00017644318432831897	1950	4	2027-01-02 10:28:40.637942+00
1	train/accuracy	12580	1	1951	4	2027-01-02 10:28:40.637942+00
1	train/lr	12580	0.001	1952	4	2027-01-02 10:28:40.637942+00
1	train/loss	12600	0.00017494647149944925	1953	4	2027-01-02 10:28:40.673975+00
1	train/accuracy	12600	1	1954	4	2027-01-02 10:28:40.673975+00
1	train/lr	12600	0.001	1955	4	2027-01-02 10:28:40.673975+00
1	train/loss	12620	0.00017346895326743442	1956	4	2027-01-02 10:28:40.703304+00
1	train/accuracy	12620	1	1957	4	2027-01-02 10:28:40.703304+00
1	train/lr	12620	0.001	1958	4	2027-01-02 10:28:40.703304+00
1	train/loss	12640	0.00017212254700196453	1959	4	2027-01-02 10:28:40.729587+00
1	train/accuracy	12640	1	1960	4	2027-01-02 10:28:40.729587+00
1	train/lr	12640	0.001	1961	4	2027-01-02 10:28:40.729587+00
1	train/loss	12660	0.00017076340795201022	1962	4	2027-01-02 10:28:40.756006+00
1	train/accuracy	12660	1	1963	4	2027-01-02 10:28:40.756006+00
1	train/lr	12660	0.001	1964	4	2027-01-02 10:28:40.756006+00
1	train/loss	12680	0.00016923928527265506	1965	4	2027-01-02 10:28:40.782832+00
1	train/accuracy	12680	1	1966	4	2027-01-02 10:28:40.782832+00
1	train/lr	12680	0.001	1967	4	2027-01-02 10:28:40.782832+00
1	train/loss	12700	0.00016775678911496494	1968	4	2027-01-02 10:28:40.806056+00
1	train/accuracy	12700	1	1969	4	2027-01-02 10:28:40.806056+00
1	train/lr	12700	0.001	1970	4	2027-01-02 10:28:40.806056+00
1	train/loss	12720	0.00016637625248148579	1971	4	2027-01-02 10:28:40.830416+00
1	train/accuracy	12720	1	1972	4	2027-01-02 10:28:40.830416+00
1	train/lr	12720	0.001	1973	4	2027-01-02 10:28:40.830416+00
1	train/loss	12740	0.0001649595038494177	1974	4	2027-01-02 10:28:40.858624+00
1	train/accuracy	12740	1	1975	4	2027-01-02 10:28:40.858624+00
1	train/lr	12740	0.001	1976	4	2027-01-02 10:28:40.858624+00
1	train/loss	12760	0.00016362787676838265	1977	4	2027-01-02 10:28:40.885092+00
1	train/accuracy	12760	1	1978	4	2027-01-02 10:28:40.885092+00
1	train/lr	12760	0.001	1979	4	2027-01-02 10:28:40.885092+00
1	train/loss	12780	0.00016237254624536799	1980	4	2027-01-02 10:28:40.908945+00
1	train/accuracy	12780	1	1981	4	2027-01-02 10:28:40.908945+00
1	train/lr	12780	0.001	1982	4	2027-01-02 10:28:40.908945+00
1	train/loss	12800	0.00016101838022640968	1983	4	2027-01-02 10:28:40.931127+00
1	train/accuracy	12800	1	1984	4	2027-01-02 10:28:40.931127+00
1	train/lr	12800	0.001	1985	4	2027-01-02 10:28:40.931127+00
1	train/loss	12820	0.00015974687167923744	1986	4	2027-01-02 10:28:40.95906+00
1	train/accuracy	12820	1	1987	4	2027-01-02 10:28:40.95906+00
1	train/lr	12820	0.001	1988	4	2027-01-02 10:28:40.95906+00
1	train/loss	12840	0.00015850108752601955	1989	4	2027-01-02 10:28:40.98245+00
1	train/accuracy	12840	1	1990	4	2027-01-02 10:28:40.98245+00
1	train/lr	12840	0.001	1991	4	2027-01-02 10:28:40.98245+00
1	train/loss	12860	0.00015711795553264942	1992	4	2027-01-02 10:28:41.007025+00
1	train/accuracy	12860	1	1993	4	2027-01-02 10:28:41.007025+00
1	train/lr	12860	0.001	1994	4	2027-01-02 10:28:41.007025+00
1	train/loss	12880	0.00015587211865946497	1995	4	2027-01-02 10:28:41.031333+00
1	train/accuracy	12880	1	1996	4	2027-01-02 10:28:41.031333+00
1	train/lr	12880	0.001	1997	4	2027-01-02 10:28:41.031333+00
1	train/loss	12900	0.00015455632825939352	1998	4	2027-01-02 10:28:41.054382+00
1	train/accuracy	12900	1	1999	4	2027-01-02 10:28:41.054382+00
1	train/lr	12900	0.001	2000	4	2027-01-02 10:28:41.054382+00
1	train/loss	12920	0.00015331607297362957	2001	4	2027-01-02 10:28:41.083927+00
1	train/accuracy	12920	1	2002	4	2027-01-02 10:28:41.083927+00
1	train/lr	12920	0.001	2003	4	2027-01-02 10:28:41.083927+00
1	train/loss	12940	0.0001520460279816443	2004	4	2027-01-02 10:28:41.109856+00
1	train/accuracy	12940	1	2005	4	2027-01-02 10:28:41.109856+00
1	train/lr	12940	0.001	2006	4	2027-01-02 10:28:41.109856+00
1	train/loss	12960	0.00015084184478591605	2007	4	2027-01-02 10:28:41.140108+00
1	train/accuracy	12960	1	2008	4	2027-01-02 10:28:41.140108+00
1	train/lr	12960	0.001	2009	4	2027-01-02 10:28:41.140108+00
1	train/loss	12980	0.00014966094812661067	2010	4	2027-01-02 10:28:41.176117+00
1	train/accuracy	12980	1	2011	4	2027-01-02 10:28:41.176117+00
1	train/lr	12980	0.001	2012	4	2027-01-02 10:28:41.176117+00
1	train/loss	13000	0.0001483514842884442	2013	4	2027-01-02 10:28:41.210017+00
1	train/accuracy	13000	1	2014	4	2027-01-02 10:28:41.210017+00
1	train/lr	13000	0.001	2015	4	2027-01-02 10:28:41.210017+00
1	train/loss	13020	0.00014713999760445135	2016	4	2027-01-02 10:28:41.233346+00
1	train/accuracy	13020	1	2017	4	2027-01-02 10:28:41.233346+00
1	train/lr	13020	0.001	2018	4	2027-01-02 10:28:41.233346+00
1	train/loss	1	0.6797106266021729	2022	5	2027-01-02 10:28:46.370272+00
1	train/accuracy	1	0.625	2023	5	2027-01-02 10:28:46.370272+00
1	train/lr	1	0.0003	2024	5	2027-01-02 10:28:46.370272+00
1	train/loss	2	0.8258414268493652	2025	5	2027-01-02 10:28:46.376124+00
1	train/accuracy	2	0.375	2026	5	2027-01-02 10:28:46.376124+00
1	train/lr	2	0.0003	2027	5	2027-01-02 10:28:46.376124+00
1	train/loss	3	0.6975510120391846	2028	5	2027-01-02 10:28:46.379655+00
1	train/accuracy	3	0.5	2029	5	2027-01-02 10:28:46.379655+00
1	train/lr	3	0.0003	2030	5	2027-01-02 10:28:46.379655+00
1	train/loss	4	0.7652630805969238	2031	5	2027-01-02 10:28:46.381365+00
1	train/accuracy	4	0.5	2032	5	2027-01-02 10:28:46.381365+00
1	train/lr	4	0.0003	2033	5	2027-01-02 10:28:46.381365+00
1	train/loss	5	0.8023294448852539	2034	5	2027-01-02 10:28:46.38287+00
1	train/accuracy	5	0.4	2035	5	2027-01-02 10:28:46.38287+00
1	train/lr	5	0.0003	2036	5	2027-01-02 10:28:46.38287+00
1	train/loss	6	0.5459575057029724	2037	5	2027-01-02 10:28:46.385044+00
1	train/accuracy	6	0.75	2038	5	2027-01-02 10:28:46.385044+00
1	train/lr	6	0.0003	2039	5	2027-01-02 10:28:46.385044+00
1	train/loss	7	0.8855946063995361	2040	5	2027-01-02 10:28:46.386997+00
1	train/accuracy	7	0.25	2041	5	2027-01-02 10:28:46.386997+00
1	train/lr	7	0.0003	2042	5	2027-01-02 10:28:46.386997+00
1	train/loss	8	0.8819430470466614	2043	5	2027-01-02 10:28:46.388354+00
1	train/accuracy	8	0.375	2044	5	2027-01-02 10:28:46.388354+00
1	train/lr	8	0.0003	2045	5	2027-01-02 10:28:46.388354+00
1	train/loss	9	0.7396597266197205	2046	5	2027-01-02 10:28:46.389701+00
1	train/accuracy	9	0.5	2047	5	2027-01-02 10:28:46.389701+00
1	train/lr	9	0.0003	2048	5	2027-01-02 10:28:46.389701+00
1	train/loss	10	0.6495879650115967	2049	5	2027-01-02 10:28:46.390556+00
1	train/accuracy	10	0.6	2050	5	2027-01-02 10:28:46.390556+00
1	train/lr	10	0.0003	2051	5	2027-01-02 10:28:46.390556+00
1	train/loss	11	0.6821302175521851	2052	5	2027-01-02 10:28:46.392388+00
1	train/accuracy	11	0.5	2053	5	2027-01-02 10:28:46.392388+00
1	train/lr	11	0.0003	2054	5	2027-01-02 10:28:46.392388+00
1	train/loss	12	0.8259154558181763	2055	5	2027-01-02 10:28:46.393542+00
1	train/accuracy	12	0.375	2056	5	2027-01-02 10:28:46.393542+00
1	train/lr	12	0.0003	2057	5	2027-01-02 10:28:46.393542+00
1	train/loss	13	0.9402889013290405	2058	5	2027-01-02 10:28:46.394652+00
1	train/accuracy	13	0.25	2059	5	2027-01-02 10:28:46.394652+00
1	train/lr	13	0.0003	2060	5	2027-01-02 10:28:46.394652+00
1	train/loss	14	0.644590437412262	2061	5	2027-01-02 10:28:46.395721+00
1	train/accuracy	14	0.625	2062	5	2027-01-02 10:28:46.395721+00
1	train/lr	14	0.0003	2063	5	2027-01-02 10:28:46.395721+00
1	train/loss	15	0.5719368934631348	2064	5	2027-01-02 10:28:46.397479+00
1	train/accuracy	15	0.8	2065	5	2027-01-02 10:28:46.397479+00
1	train/lr	15	0.0003	2066	5	2027-01-02 10:28:46.397479+00
1	train/loss	16	0.7367631793022156	2067	5	2027-01-02 10:28:46.398834+00
1	train/accuracy	16	0.5	2068	5	2027-01-02 10:28:46.398834+00
1	train/lr	16	0.0003	2069	5	2027-01-02 10:28:46.398834+00
1	train/loss	17	0.6325899958610535	2070	5	2027-01-02 10:28:46.400298+00
1	train/accuracy	17	0.625	2071	5	2027-01-02 10:28:46.400298+00
1	train/lr	17	0.0003	2072	5	2027-01-02 10:28:46.400298+00
1	train/loss	18	0.9638654589653015	2073	5	2027-01-02 10:28:46.401116+00
1	train/accuracy	18	0.125	2074	5	2027-01-02 10:28:46.401116+00
1	train/lr	18	0.0003	2075	5	2027-01-02 10:28:46.401116+00
1	train/loss	19	0.6753930449485779	2076	5	2027-01-02 10:28:46.402485+00
1	train/accuracy	19	0.625	2077	5	2027-01-02 10:28:46.402485+00
1	train/lr	19	0.0003	2078	5	2027-01-02 10:28:46.402485+00
1	train/loss	20	0.6906455039978028	2079	5	2027-01-02 10:28:46.403298+00
1	train/accuracy	20	0.6	2080	5	2027-01-02 10:28:46.403298+00
1	train/lr	20	0.0003	2081	5	2027-01-02 10:28:46.403298+00
1	train/loss	21	0.794600784778595	2082	5	2027-01-02 10:28:46.405217+00
1	train/accuracy	21	0.375	2083	5	2027-01-02 10:28:46.405217+00
1	train/lr	21	0.0003	2084	5	2027-01-02 10:28:46.405217+00
1	train/loss	22	0.6437339186668396	2085	5	2027-01-02 10:28:46.406088+00
1	train/accuracy	22	0.625	2086	5	2027-01-02 10:28:46.406088+00
1	train/lr	22	0.0003	2087	5	2027-01-02 10:28:46.406088+00
1	train/loss	23	0.8115653991699219	2088	5	2027-01-02 10:28:46.407619+00
1	train/accuracy	23	0.375	2089	5	2027-01-02 10:28:46.407619+00
1	train/lr	23	0.0003	2090	5	2027-01-02 10:28:46.407619+00
1	train/loss	24	0.75636887550354	2091	5	2027-01-02 10:28:46.409582+00
1	train/accuracy	24	0.5	2092	5	2027-01-02 10:28:46.409582+00
1	train/lr	24	0.0003	2093	5	2027-01-02 10:28:46.409582+00
1	train/loss	25	0.6819951057434082	2094	5	2027-01-02 10:28:46.411134+00
1	train/accuracy	25	0.6	2095	5	2027-01-02 10:28:46.411134+00
1	train/lr	25	0.0003	2096	5	2027-01-02 10:28:46.411134+00
1	train/loss	26	0.834915816783905	2097	5	2027-01-02 10:28:46.413007+00
1	train/accuracy	26	0.375	2098	5	2027-01-02 10:28:46.413007+00
1	train/lr	26	0.0003	2099	5	2027-01-02 10:28:46.413007+00
1	train/loss	27	0.7095038294792175	2100	5	2027-01-02 10:28:46.414147+00
1	train/accuracy	27	0.5	2101	5	2027-01-02 10:28:46.414147+00
1	train/lr	27	0.0003	2102	5	2027-01-02 10:28:46.414147+00
1	train/loss	28	0.7368721961975098	2103	5	2027-01-02 10:28:46.415401+00
1	train/accuracy	28	0.5	2104	5	2027-01-02 10:28:46.415401+00
1	train/lr	28	0.0003	2105	5	2027-01-02 10:28:46.415401+00
1	train/loss	29	0.8300987482070923	2106	5	2027-01-02 10:28:46.416718+00
1	train/accuracy	29	0.375	2107	5	2027-01-02 10:28:46.416718+00
1	train/lr	29	0.0003	2108	5	2027-01-02 10:28:46.416718+00
1	train/loss	30	0.5000767230987548	2109	5	2027-01-02 10:28:46.418409+00
1	train/accuracy	30	0.8	2110	5	2027-01-02 10:28:46.418409+00
1	train/lr	30	0.0003	2111	5	2027-01-02 10:28:46.418409+00
1	train/loss	31	0.8153284788131714	2112	5	2027-01-02 10:28:46.419826+00
1	train/accuracy	31	0.375	2113	5	2027-01-02 10:28:46.419826+00
1	train/lr	31	0.0003	2114	5	2027-01-02 10:28:46.419826+00
1	train/loss	32	0.6597094535827637	2115	5	2027-01-02 10:28:46.420977+00
1	train/accuracy	32	0.625	2116	5	2027-01-02 10:28:46.420977+00
1	train/lr	32	0.0003	2117	5	2027-01-02 10:28:46.420977+00
1	train/loss	33	0.6866940259933472	2118	5	2027-01-02 10:28:46.422176+00
1	train/accuracy	33	0.5	2119	5	2027-01-02 10:28:46.422176+00
1	train/lr	33	0.0003	2120	5	2027-01-02 10:28:46.422176+00
1	train/loss	34	0.7510470747947693	2121	5	2027-01-02 10:28:46.423313+00
1	train/accuracy	34	0.5	2122	5	2027-01-02 10:28:46.423313+00
1	train/lr	34	0.0003	2123	5	2027-01-02 10:28:46.423313+00
1	train/loss	35	0.8039520263671875	2124	5	2027-01-02 10:28:46.424631+00
1	train/accuracy	35	0.4	2125	5	2027-01-02 10:28:46.424631+00
1	train/lr	35	0.0003	2126	5	2027-01-02 10:28:46.424631+00
1	train/loss	36	0.6750343441963196	2127	5	2027-01-02 10:28:46.425854+00
1	train/accuracy	36	0.625	2128	5	2027-01-02 10:28:46.425854+00
1	train/lr	36	0.0003	2129	5	2027-01-02 10:28:46.425854+00
1	train/loss	37	0.7811498641967773	2130	5	2027-01-02 10:28:46.427262+00
1	train/accuracy	37	0.375	2131	5	2027-01-02 10:28:46.427262+00
1	train/lr	37	0.0003	2132	5	2027-01-02 10:28:46.427262+00
1	train/loss	38	0.724213182926178	2133	5	2027-01-02 10:28:46.428413+00
1	train/accuracy	38	0.5	2134	5	2027-01-02 10:28:46.428413+00
1	train/lr	38	0.0003	2135	5	2027-01-02 10:28:46.428413+00
1	train/loss	39	0.9036769866943359	2136	5	2027-01-02 10:28:46.429466+00
1	train/accuracy	39	0.25	2137	5	2027-01-02 10:28:46.429466+00
1	train/lr	39	0.0003	2138	5	2027-01-02 10:28:46.429466+00
1	train/loss	40	0.5168455600738525	2139	5	2027-01-02 10:28:46.430737+00
1	train/accuracy	40	0.8	2140	5	2027-01-02 10:28:46.430737+00
1	train/lr	40	0.0003	2141	5	2027-01-02 10:28:46.430737+00
1	train/loss	41	0.9577207565307617	2142	5	2027-01-02 10:28:46.432232+00
1	train/accuracy	41	0.125	2143	5	2027-01-02 10:28:46.432232+00
1	train/lr	41	0.0003	2144	5	2027-01-02 10:28:46.432232+00
1	train/loss	42	0.7996622920036316	2145	5	2027-01-02 10:28:46.433491+00
1	train/accuracy	42	0.375	2146	5	2027-01-02 10:28:46.433491+00
1	train/lr	42	0.0003	2147	5	2027-01-02 10:28:46.433491+00
1	train/loss	43	0.7573574781417847	2148	5	2027-01-02 10:28:46.434504+00
1	train/accuracy	43	0.5	2149	5	2027-01-02 10:28:46.434504+00
1	train/lr	43	0.0003	2150	5	2027-01-02 10:28:46.434504+00
1	train/loss	44	0.6294130682945251	2151	5	2027-01-02 10:28:46.435593+00
1	train/accuracy	44	0.625	2152	5	2027-01-02 10:28:46.435593+00
1	train/lr	44	0.0003	2153	5	2027-01-02 10:28:46.435593+00
1	train/loss	45	0.40934133529663086	2154	5	2027-01-02 10:28:46.437224+00
1	train/accuracy	45	1	2155	5	2027-01-02 10:28:46.437224+00
1	train/lr	45	0.0003	2156	5	2027-01-02 10:28:46.437224+00
1	train/loss	46	0.8994002342224121	2157	5	2027-01-02 10:28:46.439103+00
1	train/accuracy	46	0.25	2158	5	2027-01-02 10:28:46.439103+00
1	train/lr	46	0.0003	2159	5	2027-01-02 10:28:46.439103+00
1	train/loss	47	0.7253459095954895	2160	5	2027-01-02 10:28:46.440284+00
1	train/accuracy	47	0.5	2161	5	2027-01-02 10:28:46.440284+00
1	train/lr	47	0.0003	2162	5	2027-01-02 10:28:46.440284+00
1	train/loss	48	0.5517743825912476	2163	5	2027-01-02 10:28:46.441516+00
1	train/accuracy	48	0.75	2164	5	2027-01-02 10:28:46.441516+00
1	train/lr	48	0.0003	2165	5	2027-01-02 10:28:46.441516+00
1	train/loss	49	0.8043569922447205	2166	5	2027-01-02 10:28:46.443677+00
1	train/accuracy	49	0.375	2167	5	2027-01-02 10:28:46.443677+00
1	train/lr	49	0.0003	2168	5	2027-01-02 10:28:46.443677+00
1	train/loss	50	0.6553771495819092	2169	5	2027-01-02 10:28:46.444778+00
1	train/accuracy	50	0.6	2170	5	2027-01-02 10:28:46.444778+00
1	train/lr	50	0.0003	2171	5	2027-01-02 10:28:46.444778+00
1	train/loss	51	0.9656621813774109	2172	5	2027-01-02 10:28:46.447189+00
1	train/accuracy	51	0.125	2173	5	2027-01-02 10:28:46.447189+00
1	train/lr	51	0.0003	2174	5	2027-01-02 10:28:46.447189+00
1	train/loss	52	0.708645224571228	2175	5	2027-01-02 10:28:46.448439+00
1	train/accuracy	52	0.5	2176	5	2027-01-02 10:28:46.448439+00
1	train/lr	52	0.0003	2177	5	2027-01-02 10:28:46.448439+00
1	train/loss	53	0.5532398819923401	2178	5	2027-01-02 10:28:46.449663+00
1	train/accuracy	53	0.75	2179	5	2027-01-02 10:28:46.449663+00
1	train/lr	53	0.0003	2180	5	2027-01-02 10:28:46.449663+00
1	train/loss	54	0.762607753276825	2181	5	2027-01-02 10:28:46.450833+00
1	train/accuracy	54	0.5	2182	5	2027-01-02 10:28:46.450833+00
1	train/lr	54	0.0003	2183	5	2027-01-02 10:28:46.450833+00
1	train/loss	55	0.6288142681121827	2184	5	2027-01-02 10:28:46.452148+00
1	train/accuracy	55	0.6	2185	5	2027-01-02 10:28:46.452148+00
1	train/lr	55	0.0003	2186	5	2027-01-02 10:28:46.452148+00
1	train/loss	56	0.778489887714386	2187	5	2027-01-02 10:28:46.45356+00
1	train/accuracy	56	0.375	2188	5	2027-01-02 10:28:46.45356+00
1	train/lr	56	0.0003	2189	5	2027-01-02 10:28:46.45356+00
1	train/loss	57	0.8857187032699585	2190	5	2027-01-02 10:28:46.454585+00
1	train/accuracy	57	0.25	2191	5	2027-01-02 10:28:46.454585+00
1	train/lr	57	0.0003	2192	5	2027-01-02 10:28:46.454585+00
1	train/loss	58	0.6463416218757629	2193	5	2027-01-02 10:28:46.455677+00
1	train/accuracy	58	0.625	2194	5	2027-01-02 10:28:46.455677+00
1	train/lr	58	0.0003	2195	5	2027-01-02 10:28:46.455677+00
1	train/loss	59	0.7508211135864258	2196	5	2027-01-02 10:28:46.456944+00
1	train/accuracy	59	0.5	2197	5	2027-01-02 10:28:46.456944+00
1	train/lr	59	0.0003	2198	5	2027-01-02 10:28:46.456944+00
1	train/loss	60	0.5022899627685546	2199	5	2027-01-02 10:28:46.458549+00
1	train/accuracy	60	0.8	2200	5	2027-01-02 10:28:46.458549+00
1	train/lr	60	0.0003	2201	5	2027-01-02 10:28:46.458549+00
1	train/loss	61	0.6639212965965271	2202	5	2027-01-02 10:28:46.460014+00
1	train/accuracy	61	0.625	2203	5	2027-01-02 10:28:46.460014+00
1	train/lr	61	0.0003	2204	5	2027-01-02 10:28:46.460014+00
1	train/loss	62	0.8330292701721191	2205	5	2027-01-02 10:28:46.461168+00
1	train/accuracy	62	0.25	2206	5	2027-01-02 10:28:46.461168+00
1	train/lr	62	0.0003	2207	5	2027-01-02 10:28:46.461168+00
1	train/loss	63	0.7440248727798462	2208	5	2027-01-02 10:28:46.462259+00
1	train/accuracy	63	0.5	2209	5	2027-01-02 10:28:46.462259+00
1	train/lr	63	0.0003	2210	5	2027-01-02 10:28:46.462259+00
1	train/loss	64	0.738372266292572	2211	5	2027-01-02 10:28:46.463426+00
1	train/accuracy	64	0.5	2212	5	2027-01-02 10:28:46.463426+00
1	train/lr	64	0.0003	2213	5	2027-01-02 10:28:46.463426+00
1	train/loss	65	0.6206803321838379	2214	5	2027-01-02 10:28:46.465136+00
1	train/accuracy	65	0.6	2215	5	2027-01-02 10:28:46.465136+00
1	train/lr	65	0.0003	2216	5	2027-01-02 10:28:46.465136+00
1	train/loss	66	0.6483007669448853	2217	5	2027-01-02 10:28:46.466218+00
1	train/accuracy	66	0.625	2218	5	2027-01-02 10:28:46.466218+00
1	train/lr	66	0.0003	2219	5	2027-01-02 10:28:46.466218+00
1	train/loss	67	0.7771822214126587	2220	5	2027-01-02 10:28:46.467554+00
1	train/accuracy	67	0.375	2221	5	2027-01-02 10:28:46.467554+00
1	train/lr	67	0.0003	2222	5	2027-01-02 10:28:46.467554+00
1	train/loss	68	0.6600401401519775	2223	5	2027-01-02 10:28:46.468787+00
1	train/accuracy	68	0.625	2224	5	2027-01-02 10:28:46.468787+00
1	train/lr	68	0.0003	2225	5	2027-01-02 10:28:46.468787+00
1	train/loss	69	0.8712750673294067	2226	5	2027-01-02 10:28:46.470058+00
1	train/accuracy	69	0.25	2227	5	2027-01-02 10:28:46.470058+00
1	train/lr	69	0.0003	2228	5	2027-01-02 10:28:46.470058+00
1	train/loss	70	0.6439733028411865	2229	5	2027-01-02 10:28:46.471912+00
1	train/accuracy	70	0.6	2230	5	2027-01-02 10:28:46.471912+00
1	train/lr	70	0.0003	2231	5	2027-01-02 10:28:46.471912+00
1	train/loss	71	0.6264533400535583	2232	5	2027-01-02 10:28:46.472816+00
1	train/accuracy	71	0.625	2233	5	2027-01-02 10:28:46.472816+00
1	train/lr	71	0.0003	2234	5	2027-01-02 10:28:46.472816+00
1	train/loss	72	0.7690901756286621	2235	5	2027-01-02 10:28:46.474003+00
1	train/accuracy	72	0.375	2236	5	2027-01-02 10:28:46.474003+00
1	train/lr	72	0.0003	2237	5	2027-01-02 10:28:46.474003+00
1	train/loss	73	0.7175179719924927	2238	5	2027-01-02 10:28:46.475083+00
1	train/accuracy	73	0.5	2239	5	2027-01-02 10:28:46.475083+00
1	train/lr	73	0.0003	2240	5	2027-01-02 10:28:46.475083+00
1	train/loss	74	0.7998855113983154	2241	5	2027-01-02 10:28:46.476274+00
1	train/accuracy	74	0.375	2242	5	2027-01-02 10:28:46.476274+00
1	train/lr	74	0.0003	2243	5	2027-01-02 10:28:46.476274+00
1	train/loss	75	0.7015040874481201	2244	5	2027-01-02 10:28:46.478004+00
1	train/accuracy	75	0.6	2245	5	2027-01-02 10:28:46.478004+00
1	train/lr	75	0.0003	2246	5	2027-01-02 10:28:46.478004+00
1	train/loss	76	0.7125110030174255	2247	5	2027-01-02 10:28:46.479439+00
1	train/accuracy	76	0.5	2248	5	2027-01-02 10:28:46.479439+00
1	train/lr	76	0.0003	2249	5	2027-01-02 10:28:46.479439+00
1	train/loss	77	0.7722185850143433	2250	5	2027-01-02 10:28:46.48068+00
1	train/accuracy	77	0.375	2251	5	2027-01-02 10:28:46.48068+00
1	train/lr	77	0.0003	2252	5	2027-01-02 10:28:46.48068+00
1	train/loss	78	0.6524678468704224	2253	5	2027-01-02 10:28:46.481654+00
1	train/accuracy	78	0.625	2254	5	2027-01-02 10:28:46.481654+00
1	train/lr	78	0.0003	2255	5	2027-01-02 10:28:46.481654+00
1	train/loss	79	0.8786796927452087	2256	5	2027-01-02 10:28:46.483125+00
1	train/accuracy	79	0.25	2257	5	2027-01-02 10:28:46.483125+00
1	train/lr	79	0.0003	2258	5	2027-01-02 10:28:46.483125+00
1	train/loss	80	0.5230478286743164	2259	5	2027-01-02 10:28:46.483888+00
1	train/accuracy	80	0.8	2260	5	2027-01-02 10:28:46.483888+00
1	train/lr	80	0.0003	2261	5	2027-01-02 10:28:46.483888+00
1	train/loss	81	0.6232467889785767	2262	5	2027-01-02 10:28:46.48563+00
1	train/accuracy	81	0.625	2263	5	2027-01-02 10:28:46.48563+00
1	train/lr	81	0.0003	2264	5	2027-01-02 10:28:46.48563+00
1	train/loss	82	0.7311139702796936	2265	5	2027-01-02 10:28:46.487066+00
1	train/accuracy	82	0.5	2266	5	2027-01-02 10:28:46.487066+00
1	train/lr	82	0.0003	2267	5	2027-01-02 10:28:46.487066+00
1	train/loss	83	0.7272690534591675	2268	5	2027-01-02 10:28:46.488364+00
1	train/accuracy	83	0.5	2269	5	2027-01-02 10:28:46.488364+00
1	train/lr	83	0.0003	2270	5	2027-01-02 10:28:46.488364+00
1	train/loss	84	0.7098286151885986	2271	5	2027-01-02 10:28:46.489539+00
1	train/accuracy	84	0.5	2272	5	2027-01-02 10:28:46.489539+00
1	train/lr	84	0.0003	2273	5	2027-01-02 10:28:46.489539+00
1	train/loss	85	0.86939697265625	2274	5	2027-01-02 10:28:46.490969+00
1	train/accuracy	85	0.2	2275	5	2027-01-02 10:28:46.490969+00
1	train/lr	85	0.0003	2276	5	2027-01-02 10:28:46.490969+00
1	train/loss	86	0.78803551197052	2277	5	2027-01-02 10:28:46.492384+00
1	train/accuracy	86	0.375	2278	5	2027-01-02 10:28:46.492384+00
1	train/lr	86	0.0003	2279	5	2027-01-02 10:28:46.492384+00
1	train/loss	87	0.6540160179138184	2280	5	2027-01-02 10:28:46.493436+00
1	train/accuracy	87	0.625	2281	5	2027-01-02 10:28:46.493436+00
1	train/lr	87	0.0003	2282	5	2027-01-02 10:28:46.493436+00
1	train/loss	88	0.7046439051628113	2283	5	2027-01-02 10:28:46.494564+00
1	train/accuracy	88	0.5	2284	5	2027-01-02 10:28:46.494564+00
1	train/lr	88	0.0003	2285	5	2027-01-02 10:28:46.494564+00
1	train/loss	89	0.7847602963447571	2286	5	2027-01-02 10:28:46.495756+00
1	train/accuracy	89	0.375	2287	5	2027-01-02 10:28:46.495756+00
1	train/lr	89	0.0003	2288	5	2027-01-02 10:28:46.495756+00
1	train/loss	90	0.6318307399749756	2289	5	2027-01-02 10:28:46.497574+00
1	train/accuracy	90	0.6	2290	5	2027-01-02 10:28:46.497574+00
1	train/lr	90	0.0003	2291	5	2027-01-02 10:28:46.497574+00
1	val/loss	90	0.6229658126831055	2292	5	2027-01-02 10:28:46.507064+00
1	val/accuracy	90	0.6666666666666666	2293	5	2027-01-02 10:28:46.507064+00
1	val/samples	90	3	2294	5	2027-01-02 10:28:46.507064+00
\.


--
-- Data for Name: node_faults; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.node_faults (id, node, "time", job_id, project, owner, reason, message, evidence, back_at) FROM stdin;
\.


--
-- Data for Name: oarlock_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.oarlock_version (version_num) FROM stdin;
0014
\.


--
-- Data for Name: objects; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.objects (uid, job_key, namespace, suspend) FROM stdin;
\.


--
-- Data for Name: passes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.passes (hash, kind, token_hash, expires_at) FROM stdin;
4b338ee20a73b909b0d479c7e73f98e351ebd85663117eee6e1158fb68562245	link	c27dc09ecddd871ea7d1028c91a83083cf1f826925cd4f9d3671b9e644ed039a	2027-01-02 22:27:51.982269+00
\.


--
-- Data for Name: pods; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pods (id, job_key, first_attempt_id, attempt_id, index, ranks, gpus, node, sight, avoid, waits_for, address, launched, has_finished, is_unreachable, is_given_up, heard_at, heard_since, silent_at, retired_at, stopping_since, removed_at, is_spare, created_at) FROM stdin;
w9zr69d49f-1-0	7	w9zr69d49f-1	w9zr69d49f-1	0	2	0	\N	succeeded	[]	\N	{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 54003, "masterPort": 37225, "supervisorPort": 60217}	t	t	f	f	2027-01-02 10:28:48.004628+00	2027-01-02 10:28:47.971327+00	2027-01-02 10:29:03.004629+00	2027-01-02 10:28:51.365982+00	\N	2027-01-02 10:28:51.554309+00	f	2027-01-02 10:28:47.538746+00
g5qx4rh5nd-1-0	1	g5qx4rh5nd-1	g5qx4rh5nd-1	0	1	0	\N	running	[]	\N	{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 53787, "masterPort": 45555, "supervisorPort": 54935}	t	f	f	f	2027-01-02 10:28:00.455008+00	2027-01-02 10:27:54.385665+00	2027-01-02 10:28:15.455009+00	2027-01-02 10:28:00.715674+00	2027-01-02 10:28:01.393151+00	2027-01-02 10:28:01.589128+00	f	2027-01-02 10:27:53.788233+00
g3qrmwzxp2-1-0	2	g3qrmwzxp2-1	g3qrmwzxp2-1	0	2	0	\N	running	[]	\N	{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 52794, "masterPort": 43127, "supervisorPort": 46959}	t	f	f	f	2027-01-02 10:28:05.440853+00	2027-01-02 10:28:02.3713+00	2027-01-02 10:28:20.440854+00	2027-01-02 10:28:06.731573+00	2027-01-02 10:28:07.613242+00	2027-01-02 10:28:07.816991+00	f	2027-01-02 10:28:01.838933+00
dzw678jjdd-1-0	4	dzw678jjdd-1	dzw678jjdd-1	0	1	0	\N	running	[]	\N	{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 46429, "masterPort": 48925, "supervisorPort": 60453}	t	t	f	f	2027-01-02 10:28:41.388458+00	2027-01-02 10:28:17.037052+00	2027-01-02 10:28:56.388459+00	2027-01-02 10:28:41.471146+00	2027-01-02 10:28:41.725752+00	2027-01-02 10:28:41.927986+00	f	2027-01-02 10:28:16.445899+00
r6z9cq3tpk-1-0	5	r6z9cq3tpk-1	r6z9cq3tpk-1	0	1	0	\N	succeeded	[]	\N	{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 39163, "masterPort": 40197, "supervisorPort": 38189}	t	t	f	f	2027-01-02 10:28:43.999705+00	2027-01-02 10:28:43.944829+00	2027-01-02 10:28:58.999705+00	2027-01-02 10:28:47.139942+00	\N	2027-01-02 10:28:47.338527+00	f	2027-01-02 10:28:43.483484+00
chbgdwqqq7-1-0	3	chbgdwqqq7-1	chbgdwqqq7-1	0	1	0	\N	running	[]	\N	{"ip": "127.0.0.1", "host": "127.0.0.1", "pingPort": 38871, "masterPort": 42627, "supervisorPort": 54435}	t	f	f	f	2027-01-02 10:28:14.973864+00	2027-01-02 10:28:08.87372+00	2027-01-02 10:28:29.973864+00	2027-01-02 10:28:10.12283+00	2027-01-02 10:28:15.329222+00	2027-01-02 10:28:16.234861+00	f	2027-01-02 10:28:08.386619+00
\.


--
-- Data for Name: projects; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.projects (name, settings) FROM stdin;
default	{}
\.


--
-- Data for Name: receipts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.receipts (attempt_id, pod, sequence) FROM stdin;
\.


--
-- Data for Name: spans; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.spans (job_key, name, fold_id, place, points, mean, low_step, low_time, low, high_step, high_time, high) FROM stdin;
\.


--
-- Data for Name: stacks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.stacks (attempt_id, rank, request, text) FROM stdin;
\.


--
-- Data for Name: sweeps; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sweeps (key, id, name, project, owner, submitted_digest, phase, idempotency_key, metric, mode, held_uri, reason, message, object_uid, object_namespace, spec, rungs, object_suspend, created_at, ended_at) FROM stdin;
1	sweep-qczwn7mhrg	sweep	default	admin	10abfbce766ae72b78623cfbd8db3c0cb691495b5c0fdca9597c80ce93345f59	Suspended	85f7ce3fedae4d2797ab26bd6311c4bf	val/accuracy	max	\N	Suspended	Suspended by admin. To go on: oarlock resume sweep-qczwn7mhrg	\N	\N	{"gpus": 0, "steps": 300, "batchSize": 8, "evaluate": {"every": 100000}, "optimizer": {"name": "adamw", "lr": 0.001}, "schedule": {"name": "constant", "warmup": 0}, "model": {"name": "mlp", "args": {"hidden": [4]}}, "dataset": "s3://release-0.2.0/images.tar.gz", "name": "sweep", "sweep": {"parameters": {"optimizer.lr": [0.0001, 0.0003, 0.001]}, "parallel": 1, "reduction": 3.0, "seed": 0}, "project": "default"}	[0.3]	f	2027-01-02 10:28:43.375311+00	2027-01-02 10:28:47.458292+00
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (hash, id, owner, note, created_at, expires_at, made_with, is_for_browser) FROM stdin;
c27dc09ecddd871ea7d1028c91a83083cf1f826925cd4f9d3671b9e644ed039a	first	admin	OARLOCK_ADMIN_TOKEN	2027-01-02 10:27:51.365319+00	\N	\N	f
\.


--
-- Data for Name: trials; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.trials (sweep_key, number, "values", has_started, job_key, is_held) FROM stdin;
1	3	{"optimizer.lr": 0.0001}	f	\N	f
1	1	{"optimizer.lr": 0.0003}	t	5	f
1	2	{"optimizer.lr": 0.001}	t	6	t
\.


--
-- Data for Name: usage; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage (attempt_id, job_id, name, project, owner, gpus, began_at, ended_at, useful_seconds) FROM stdin;
\.


--
-- Data for Name: users; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.users (name, is_admin) FROM stdin;
admin	t
\.


--
-- Name: answers_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.answers_id_seq', 1, false);


--
-- Name: audit_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.audit_id_seq', 12, true);


--
-- Name: checkpoints_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.checkpoints_id_seq', 4, true);


--
-- Name: events_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.events_id_seq', 33, true);


--
-- Name: jobs_key_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.jobs_key_seq', 7, true);


--
-- Name: logs_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.logs_id_seq', 83, true);


--
-- Name: metrics_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.metrics_id_seq', 2300, true);


--
-- Name: node_faults_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.node_faults_id_seq', 1, false);


--
-- Name: sweeps_key_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.sweeps_key_seq', 1, true);


--
-- Name: oarlock_version oarlock_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.oarlock_version
    ADD CONSTRAINT oarlock_version_pkc PRIMARY KEY (version_num);


--
-- Name: analyses pk_analyses; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.analyses
    ADD CONSTRAINT pk_analyses PRIMARY KEY (job_key);


--
-- Name: answers pk_answers; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT pk_answers PRIMARY KEY (id);


--
-- Name: attempts pk_attempts; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT pk_attempts PRIMARY KEY (id);


--
-- Name: audit pk_audit; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT pk_audit PRIMARY KEY (id);


--
-- Name: checkpoints pk_checkpoints; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT pk_checkpoints PRIMARY KEY (id);


--
-- Name: cluster pk_cluster; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.cluster
    ADD CONSTRAINT pk_cluster PRIMARY KEY (id);


--
-- Name: endings pk_endings; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.endings
    ADD CONSTRAINT pk_endings PRIMARY KEY (id);


--
-- Name: events pk_events; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT pk_events PRIMARY KEY (id);


--
-- Name: identities pk_identities; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.identities
    ADD CONSTRAINT pk_identities PRIMARY KEY ("user");


--
-- Name: invitations pk_invitations; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT pk_invitations PRIMARY KEY (hash);


--
-- Name: items pk_items; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.items
    ADD CONSTRAINT pk_items PRIMARY KEY (project, key);


--
-- Name: jobs pk_jobs; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (key);


--
-- Name: labels pk_labels; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.labels
    ADD CONSTRAINT pk_labels PRIMARY KEY (job_key, name);


--
-- Name: ledgers pk_ledgers; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ledgers
    ADD CONSTRAINT pk_ledgers PRIMARY KEY (attempt_id, rank);


--
-- Name: logs pk_logs; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.logs
    ADD CONSTRAINT pk_logs PRIMARY KEY (id);


--
-- Name: members pk_members; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.members
    ADD CONSTRAINT pk_members PRIMARY KEY ("user", project);


--
-- Name: metrics pk_metrics; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.metrics
    ADD CONSTRAINT pk_metrics PRIMARY KEY (id);


--
-- Name: node_faults pk_node_faults; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.node_faults
    ADD CONSTRAINT pk_node_faults PRIMARY KEY (id);


--
-- Name: objects pk_objects; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.objects
    ADD CONSTRAINT pk_objects PRIMARY KEY (uid);


--
-- Name: passes pk_passes; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.passes
    ADD CONSTRAINT pk_passes PRIMARY KEY (hash);


--
-- Name: pods pk_pods; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pods
    ADD CONSTRAINT pk_pods PRIMARY KEY (id);


--
-- Name: projects pk_projects; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT pk_projects PRIMARY KEY (name);


--
-- Name: receipts pk_receipts; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT pk_receipts PRIMARY KEY (attempt_id, pod, sequence);


--
-- Name: spans pk_spans; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.spans
    ADD CONSTRAINT pk_spans PRIMARY KEY (job_key, name, fold_id, place);


--
-- Name: stacks pk_stacks; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stacks
    ADD CONSTRAINT pk_stacks PRIMARY KEY (attempt_id, rank);


--
-- Name: sweeps pk_sweeps; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT pk_sweeps PRIMARY KEY (key);


--
-- Name: tokens pk_tokens; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT pk_tokens PRIMARY KEY (hash);


--
-- Name: trials pk_trials; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT pk_trials PRIMARY KEY (sweep_key, number);


--
-- Name: usage pk_usage; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage
    ADD CONSTRAINT pk_usage PRIMARY KEY (attempt_id);


--
-- Name: users pk_users; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT pk_users PRIMARY KEY (name);


--
-- Name: answers uq_answers_job_key_step; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT uq_answers_job_key_step UNIQUE (job_key, step);


--
-- Name: attempts uq_attempts_job_key_number; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT uq_attempts_job_key_number UNIQUE (job_key, number);


--
-- Name: checkpoints uq_checkpoints_job_key_attempt_step; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT uq_checkpoints_job_key_attempt_step UNIQUE (job_key, attempt, step);


--
-- Name: identities uq_identities_issuer_subject; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.identities
    ADD CONSTRAINT uq_identities_issuer_subject UNIQUE (issuer, subject);


--
-- Name: jobs uq_jobs_id; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT uq_jobs_id UNIQUE (id);


--
-- Name: jobs uq_jobs_owner_idempotency_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT uq_jobs_owner_idempotency_key UNIQUE (owner, idempotency_key);


--
-- Name: sweeps uq_sweeps_id; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT uq_sweeps_id UNIQUE (id);


--
-- Name: sweeps uq_sweeps_object_uid; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT uq_sweeps_object_uid UNIQUE (object_uid);


--
-- Name: sweeps uq_sweeps_owner_idempotency_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT uq_sweeps_owner_idempotency_key UNIQUE (owner, idempotency_key);


--
-- Name: tokens uq_tokens_id; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT uq_tokens_id UNIQUE (id);


--
-- Name: trials uq_trials_job_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT uq_trials_job_key UNIQUE (job_key);


--
-- Name: ix_attempts_closed_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_attempts_closed_at ON public.attempts USING btree (closed_at);


--
-- Name: ix_attempts_needs_sweep; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_attempts_needs_sweep ON public.attempts USING btree (needs_sweep);


--
-- Name: ix_audit_project_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_audit_project_id ON public.audit USING btree (project, id);


--
-- Name: ix_audit_user_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_audit_user_id ON public.audit USING btree ("user", id);


--
-- Name: ix_checkpoints_needs_erasing; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_checkpoints_needs_erasing ON public.checkpoints USING btree (needs_erasing);


--
-- Name: ix_events_job_key_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_events_job_key_id ON public.events USING btree (job_key, id);


--
-- Name: ix_jobs_deleted_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_deleted_at ON public.jobs USING btree (deleted_at);


--
-- Name: ix_jobs_held_uri; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_held_uri ON public.jobs USING btree (held_uri);


--
-- Name: ix_jobs_name; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_name ON public.jobs USING btree (name);


--
-- Name: ix_jobs_phase; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_phase ON public.jobs USING btree (phase);


--
-- Name: ix_jobs_project_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_project_key ON public.jobs USING btree (project, key);


--
-- Name: ix_jobs_rerun_of; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_rerun_of ON public.jobs USING btree (rerun_of);


--
-- Name: ix_jobs_source_uri; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_source_uri ON public.jobs USING btree (source_uri);


--
-- Name: ix_jobs_sweep_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_sweep_id ON public.jobs USING btree (sweep_id);


--
-- Name: ix_labels_name_value; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_labels_name_value ON public.labels USING btree (name, value);


--
-- Name: ix_logs_job_key_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_logs_job_key_id ON public.logs USING btree (job_key, id);


--
-- Name: ix_metrics_job_key_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_metrics_job_key_id ON public.metrics USING btree (job_key, id);


--
-- Name: ix_metrics_job_key_name_step; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_metrics_job_key_name_step ON public.metrics USING btree (job_key, name, step);


--
-- Name: ix_node_faults_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_node_faults_time ON public.node_faults USING btree ("time");


--
-- Name: ix_objects_job_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_objects_job_key ON public.objects USING btree (job_key);


--
-- Name: ix_pods_attempt_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_pods_attempt_id ON public.pods USING btree (attempt_id);


--
-- Name: ix_pods_job_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_pods_job_key ON public.pods USING btree (job_key);


--
-- Name: ix_pods_removed_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_pods_removed_at ON public.pods USING btree (removed_at);


--
-- Name: ix_sweeps_phase; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_sweeps_phase ON public.sweeps USING btree (phase);


--
-- Name: ix_tokens_owner; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_tokens_owner ON public.tokens USING btree (owner);


--
-- Name: ix_usage_ended_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_usage_ended_at ON public.usage USING btree (ended_at);


--
-- Name: analyses fk_analyses_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.analyses
    ADD CONSTRAINT fk_analyses_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: answers fk_answers_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT fk_answers_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: attempts fk_attempts_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT fk_attempts_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: checkpoints fk_checkpoints_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT fk_checkpoints_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: events fk_events_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT fk_events_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: identities fk_identities_user; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.identities
    ADD CONSTRAINT fk_identities_user FOREIGN KEY ("user") REFERENCES public.users(name) ON DELETE CASCADE;


--
-- Name: invitations fk_invitations_user; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT fk_invitations_user FOREIGN KEY ("user") REFERENCES public.users(name) ON DELETE CASCADE;


--
-- Name: jobs fk_jobs_project; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT fk_jobs_project FOREIGN KEY (project) REFERENCES public.projects(name);


--
-- Name: labels fk_labels_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.labels
    ADD CONSTRAINT fk_labels_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: ledgers fk_ledgers_attempt_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ledgers
    ADD CONSTRAINT fk_ledgers_attempt_id FOREIGN KEY (attempt_id) REFERENCES public.attempts(id) ON DELETE CASCADE;


--
-- Name: logs fk_logs_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.logs
    ADD CONSTRAINT fk_logs_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: members fk_members_project; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.members
    ADD CONSTRAINT fk_members_project FOREIGN KEY (project) REFERENCES public.projects(name) ON DELETE CASCADE;


--
-- Name: members fk_members_user; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.members
    ADD CONSTRAINT fk_members_user FOREIGN KEY ("user") REFERENCES public.users(name) ON DELETE CASCADE;


--
-- Name: metrics fk_metrics_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.metrics
    ADD CONSTRAINT fk_metrics_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: objects fk_objects_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.objects
    ADD CONSTRAINT fk_objects_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: passes fk_passes_token_hash; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.passes
    ADD CONSTRAINT fk_passes_token_hash FOREIGN KEY (token_hash) REFERENCES public.tokens(hash) ON DELETE CASCADE;


--
-- Name: pods fk_pods_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pods
    ADD CONSTRAINT fk_pods_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: receipts fk_receipts_attempt_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT fk_receipts_attempt_id FOREIGN KEY (attempt_id) REFERENCES public.attempts(id) ON DELETE CASCADE;


--
-- Name: spans fk_spans_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.spans
    ADD CONSTRAINT fk_spans_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE CASCADE;


--
-- Name: stacks fk_stacks_attempt_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stacks
    ADD CONSTRAINT fk_stacks_attempt_id FOREIGN KEY (attempt_id) REFERENCES public.attempts(id) ON DELETE CASCADE;


--
-- Name: sweeps fk_sweeps_project; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT fk_sweeps_project FOREIGN KEY (project) REFERENCES public.projects(name);


--
-- Name: tokens fk_tokens_owner; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT fk_tokens_owner FOREIGN KEY (owner) REFERENCES public.users(name) ON DELETE CASCADE;


--
-- Name: trials fk_trials_job_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT fk_trials_job_key FOREIGN KEY (job_key) REFERENCES public.jobs(key) ON DELETE SET NULL;


--
-- Name: trials fk_trials_sweep_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT fk_trials_sweep_key FOREIGN KEY (sweep_key) REFERENCES public.sweeps(key) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--

\unrestrict uGSFujQjlx1cLBgRSu8PEbXQsaHpKznvqvcEEQysqCob615USs7UPsLCC2jxpmW

