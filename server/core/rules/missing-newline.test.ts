import { greeted, json, request, result, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('missing-newline', {
  finds: {
    'a reply that stands alone': [
      greeted().stdout(json(welcome())).wait(1000),
      { marked: json(welcome()), cost: 'initialize' },
    ],
    'replies that run together': [
      greeted()
        .stdout(json(welcome()))
        .wait(1000)
        .stdin(request(1, 'ping'))
        .stdout(json(result(1)))
        .finish(),
    ],
    'a reply that is judged only after the time-out': [
      greeted({ timeoutMs: 500 }).stdout(json(welcome())).timeOut().finish(),
      { cost: 'initialize' },
    ],
    'a carriage return in its place': [
      greeted()
        .stdout(`${json(welcome())}\r`)
        .wait(1000),
    ],
  },
  allows: { 'a newline that comes late': greeted().stdout(json(welcome())).wait(1000).stdout('\n') },
});
