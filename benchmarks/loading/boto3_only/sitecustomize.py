"""With this folder on PYTHONPATH, a rank and its workers send every request through boto3."""

from oarlock.store.s3_direct import DirectReader

DirectReader.learn = lambda *_: None
